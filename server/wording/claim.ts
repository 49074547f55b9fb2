import { isQuestion } from "./ask.ts";
import { has, screen, upToEach, without } from "./phrases.ts";
import { read, type Sentence } from "./sentences.ts";

type Strength = "done" | "doneUnlessAsked" | "doneOnOrder";

const mayClaim = screen("done", "doneUnlessAsked");
const mayClaimOnOrder = screen("doneOnOrder");

const lastClause = (words: string) => words.split(/ , | but /).at(-1) ?? "";

function claims(strength: Strength, sentence: Sentence): boolean {
  const stands = (lead: string) => !has("condition", lead) && !has("notDone", lastClause(lead));
  return (
    upToEach(strength, sentence.words).some(stands) &&
    !sentence.heading &&
    !isQuestion(sentence) &&
    !has("unfinished", sentence.words)
  );
}

/** It tells what the person asked to know: it is about the same thing, or gives a likely cause. */
function isFinding({ words }: Sentence, prompt: string): boolean {
  const inquiries = read(prompt).filter((asked) => has("inquiry", asked.words));
  if (inquiries.length === 0) return false;
  const questions = inquiries.filter((asked) => !has("diagnosis", asked.words));
  const topic = new Set(questions.flatMap((asked) => without("common", asked.words).match(/[^ ,]+/g) ?? []));
  return has("finding", words) || words.split(" ").some((word) => topic.has(word));
}

/**
 * The sentence that says work is done. `prompt` is the person's message just before, if any:
 * "The room is booked" claims work after "Book it", and states a fact after "Is the room free?".
 */
export function findClaim(text: string, prompt = ""): string | undefined {
  let ordered: boolean | undefined;
  const isOrdered = () => (ordered ??= read(prompt).some(({ words }) => has("goAhead", words)));
  const claimsAnyway = (sentence: Sentence) =>
    mayClaim(sentence) &&
    (claims("done", sentence) ||
      (claims("doneUnlessAsked", sentence) && (isOrdered() || !isFinding(sentence, prompt))));
  const claimsOnOrder = (sentence: Sentence) =>
    prompt !== "" && mayClaimOnOrder(sentence) && isOrdered() && claims("doneOnOrder", sentence);
  return read(text).find((sentence) => claimsAnyway(sentence) || claimsOnOrder(sentence))?.text;
}
