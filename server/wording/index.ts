export { type Compared, alike } from "./alike.ts";
export { findAsk, holdsAsk, settlesAsk, turnsAside, withdrawsAsk } from "./ask.ts";
export { findClaim } from "./claim.ts";
export { reportsFailure } from "./failure.ts";
export {
  acknowledges,
  announcesWork,
  givesAnswer,
  isPass,
  isRequest,
  needsNoReply,
  ordersWork,
  speaksOf,
  tellsToStop,
} from "./reply.ts";
export { sentences } from "./sentences.ts";
