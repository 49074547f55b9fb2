export { type Compared, alike } from "./alike.ts";
export { findAsk, withdrawsAsk } from "./ask.ts";
export { findClaim } from "./claim.ts";
export { reportsFailure } from "./failure.ts";
export { announcesWork, isPass, isRequest, needsNoReply, speaksOf, tellsToStop } from "./reply.ts";
export { sentences } from "./sentences.ts";
