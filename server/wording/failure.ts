import { has, without } from "./phrases.ts";
import { read } from "./sentences.ts";

/** Says that something went wrong, and not only that nothing did. */
export const reportsFailure = (text: string): boolean =>
  read(text).some(({ words }) => has("failure", words) && has("failure", without("noFailure", words)));
