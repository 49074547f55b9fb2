import { type Compared, alike as compare } from "./alike.ts";
import { findClaim as claimIn } from "./claim.ts";
import { kept, reading } from "./readings.ts";
import * as ask from "./ask.ts";
import * as reply from "./reply.ts";

export type { Compared };
export { holdsAsk, settlesAsk, turnsAside } from "./ask.ts";
export { reportsFailure } from "./failure.ts";
export { isPass, speaksOf } from "./reply.ts";
export { sentences } from "./sentences.ts";

export const findAsk = kept(ask.findAsk);
export const withdrawsAsk = kept(ask.withdrawsAsk);
export const acknowledges = kept(reply.acknowledges);
export const announcesWork = kept(reply.announcesWork);
export const givesAnswer = kept(reply.givesAnswer);
export const isRequest = kept(reply.isRequest);
export const needsNoReply = kept(reply.needsNoReply);
export const ordersWork = kept(reply.ordersWork);
export const tellsToStop = kept(reply.tellsToStop);

export const findClaim: typeof claimIn = (text, prompt = "") =>
  reading(claimIn, [prompt, text], () => claimIn(text, prompt));

const textOf = (message: string | Compared) => (typeof message === "string" ? message : message.text);

export const alike: typeof compare = (one, other, threshold) =>
  reading(compare, [String(threshold), textOf(one), textOf(other)], () => compare(one, other, threshold));
