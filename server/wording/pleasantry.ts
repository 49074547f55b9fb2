import { without } from "./phrases.ts";

/** Nothing is left of these words once thanks and courtesies are taken out. */
export const onlyPleasantries = (words: string): boolean =>
  !/[^ ,]/.test(without("pleasantry", without("thanks", words)));
