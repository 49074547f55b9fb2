// A checker's answer, found in its own reply. Pure.
import * as z from "zod";
import type { Event } from "../model/event.ts";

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

export type Heard =
  | { status: "answered"; answer: Answer; event: Event }
  /** `final`: it is plainly meant as the answer, so no better one is to be waited for. */
  | { status: "unreadable"; reason: string; final: boolean }
  | { status: "silent" };

const MAX_LENGTH = 200_000;
const MAX_STARTS = 200;
const STRING_OR_BRACE = /"(?:[^"\\\n]|\\.)*"|[{}\n"]/g;

/** The JSON object that opens at `start`, if it closes and parses. */
function objectAt(reply: string, start: number): { value: Record<string, unknown>; end: number } | undefined {
  let depth = 0;
  for (const { 0: found, index } of reply.slice(start).matchAll(STRING_OR_BRACE)) {
    if (found === '"') return undefined;
    if (found === "{") depth++;
    if (found !== "}" || --depth > 0) continue;
    try {
      return {
        value: JSON.parse(reply.slice(start, start + index + 1)) as Record<string, unknown>,
        end: start + index,
      };
    } catch {
      return undefined;
    }
  }
  return undefined;
}

/** The outermost JSON objects in a text, bare or fenced. One inside another is quoted, and so is a line behind ">". */
function objectsIn(reply: string): Record<string, unknown>[] {
  const own = reply.slice(-MAX_LENGTH).replace(/^ {0,3}>.*$/gm, "");
  const objects: Record<string, unknown>[] = [];
  let end = -1;
  let tried = 0;
  for (const { index } of own.matchAll(/\{\s{0,200}"/g)) {
    if (index < end) continue;
    if (++tried > MAX_STARTS) break;
    const found = objectAt(own, index);
    if (found) objects.push(found.value);
    end = found?.end ?? end;
  }
  return objects;
}

/** Only what the checker itself said, in its own chat, to the person. What a peer sent it lies in the same thread. */
const isOwnReply = (event: Event, checker: string) =>
  event.author?.id === checker &&
  event.thread === checker &&
  !event.to &&
  event.kind === "text" &&
  event.status !== "open";

/** `events` are those that follow the request, and `wordsOf` gives an entry's words as they were written. */
export function hear(events: Event[], checker: string, token: string, wordsOf: (event: Event) => string): Heard {
  const replies = events
    .filter((event) => isOwnReply(event, checker))
    .map((event) => ({ event, words: wordsOf(event) }));
  const given = replies.flatMap(({ event, words }) =>
    (words.includes(token) ? objectsIn(words) : [])
      .filter(({ review }) => typeof review === "string" && review.trim() === token)
      .map((value) => ({ event, parsed: answerSchema.safeParse(value) })),
  );
  const invalid = given.at(-1)?.parsed.error?.issues[0];
  const answers = given.flatMap(({ event, parsed }) => (parsed.success ? { event, answer: parsed.data } : []));
  // Of answers that disagree, one may be a relayed forgery, so an approval counts only if it stands alone.
  const counted =
    answers.findLast(({ answer }) => answer.verdict !== "approve") ?? (invalid ? undefined : answers.at(-1));
  if (counted) return { status: "answered", ...counted };
  if (invalid)
    return { status: "unreadable", reason: `its answer has no valid "${invalid.path.join(".")}"`, final: true };
  if (replies.some(({ words }) => words.includes(token) && /["“]verdict["”]\s*:/.test(words))) {
    return { status: "unreadable", reason: "its answer is not valid JSON, or not in its own words", final: false };
  }
  return replies.length > 0
    ? { status: "unreadable", reason: "it replied, but with no verdict that bears this request's token", final: false }
    : { status: "silent" };
}
