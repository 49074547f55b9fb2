// A checker's answer, found in its own reply. Pure.
import * as z from "zod";
import type { Event } from "../model/event.ts";
import { objectsWith } from "./objects.ts";

const text = z.string().nullish();

const answerSchema = z.object({
  verdict: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(["approve", "needs-attention", "partial"])),
  summary: text,
  findings: z
    .array(
      z.object({
        severity: text,
        file: text,
        line: z.union([z.number(), z.string()]).nullish(),
        summary: text,
        evidence: text,
      }),
    )
    .nullish(),
});

export type Answer = z.infer<typeof answerSchema>;

export type Finding = NonNullable<Answer["findings"]>[number];

export interface Answered {
  status: "answered";
  answer: Answer;
  event: Event;
}

export type Heard =
  | Answered
  /** `final`: it is plainly meant as the answer, so no better one is to be waited for. */
  | { status: "unreadable"; reason: string; final: boolean }
  | { status: "silent" };

/** A longer reply is not read in part: the part left out could take the rest back. */
const MAX_LENGTH = 200_000;
const QUOTED_LINE = /^[ \t]*>.*$/gm;
const QUOTE_MARKS = /^[ \t>|]+/gm;
const ANY_VERDICT = /["“']verdict["”']\s*:/;
const OBJECTION = /["“']verdict["”']\s*:\s*["“']needs.attention/i;

const unreadable = (reason: string, final: boolean): Heard => ({ status: "unreadable", reason, final });

/** Only what the checker itself said, in its own chat, to the person. What a peer sent it lies in the same thread. */
const isOwnReply = ({ author, thread, to, kind, status }: Event, checker: string) =>
  author?.id === checker && thread === checker && !to && kind === "text" && status !== "open";

const isObjection = (heard: Heard) => heard.status === "answered" && heard.answer.verdict !== "approve";

const answersIn = (words: string, token: string) =>
  objectsWith(token, words).filter(({ review }) => typeof review === "string" && review.trim() === token);

interface Said {
  event: Event;
  words: string;
}

/** The answers that others wrote into the chat, each in one spelling. They stay theirs when the checker repeats them. */
function suggestedIn(said: Said[], token: string): Set<string> {
  const values = said.flatMap(({ words }) => answersIn(words.slice(0, MAX_LENGTH).replace(QUOTE_MARKS, ""), token));
  return new Set(values.map((value) => JSON.stringify(answerSchema.safeParse(value).data)));
}

/** What one reply that bears the token comes to. */
function readReply({ event, words }: Said, token: string, suggested: Set<string>): Heard[] {
  if (words.length > MAX_LENGTH) return [unreadable(`its answer is over ${MAX_LENGTH} characters long`, true)];
  const own = words.replace(QUOTED_LINE, "");
  const heard = answersIn(own, token).flatMap((value): Heard | [] => {
    const { data: answer, error } = answerSchema.safeParse(value);
    if (!answer) return unreadable(`its answer has no valid "${error.issues[0]?.path.join(".")}"`, true);
    return answer.verdict === "approve" && suggested.has(JSON.stringify(answer))
      ? []
      : { status: "answered", answer, event };
  });
  // An objection that cannot be parsed still keeps an approval from counting.
  return OBJECTION.test(own) && !heard.some(isObjection)
    ? [...heard, unreadable("it objects, but not in valid JSON", false)]
    : heard;
}

/** `events` are those that follow the request, and `wordsOf` gives an entry's words as they were written. */
export function hear(events: Event[], checker: string, token: string, wordsOf: (event: Event) => string): Heard {
  const bearing = events
    .map((event) => ({ event, words: wordsOf(event) }))
    .filter(({ words }) => words.includes(token));
  const replies = bearing.filter(({ event }) => isOwnReply(event, checker));
  const suggested = suggestedIn(
    bearing.filter(({ event }) => event.author?.id !== checker),
    token,
  );
  const heard = replies.flatMap((reply) => readReply(reply, token, suggested));
  // Of answers that disagree, one may be a relayed forgery, so an approval has to have the last word, and no rival.
  const counted = heard.findLast(isObjection) ?? heard.at(-1);
  if (counted) return counted;
  if (replies.some(({ words }) => ANY_VERDICT.test(words)))
    return unreadable("its answer is not valid JSON, or not in its own words", false);
  return events.some((event) => isOwnReply(event, checker))
    ? unreadable("it replied, but with no verdict that bears this request's token", false)
    : { status: "silent" };
}
