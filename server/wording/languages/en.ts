import { anyOf, type Language } from "../language.ts";
import { asks } from "./en/asks.ts";
import { claims } from "./en/claims.ts";
import { failures } from "./en/failures.ts";
import { replies } from "./en/replies.ts";
import { work } from "./en/work.ts";

/** English. The notation of phrases is described in ../language.ts. */
export const en: Language = {
  contractions: [
    [/\bcan't/g, "can not"],
    [/\bwon't/g, "will not"],
    [/n't\b/g, " not"],
    [/'ll\b/g, " will"],
    [/'ve\b/g, " have"],
    [/'re\b/g, " are"],
    [/'m\b/g, " am"],
    [/'d\b/g, " would"],
    [/'s(?= been\b)/g, " has"],
    [/'s\b(?<=\b(?:it|that|what|there|here|who|where|when|how|everything|nothing)'s)/g, " is"],
  ],
  spellings: {
    cannot: "can not",
    cant: "can not",
    dont: "do not",
    didnt: "did not",
    isnt: "is not",
    thats: "that is",
    u: "you",
    "+1": "ok",
    thumbsup: "ok",
  },
  rules: {
    filler: [
      anyOf("ok, okay, alright, all right, so(?! far), and, but, also, oh, hmm, hey, actually"),
      `${anyOf("well, hi, sorry, update, status, good news")}(?= ,)`,
    ],
    ...asks,
    ...claims,
    ...work,
    ...replies,
    ...failures,
  },
};
