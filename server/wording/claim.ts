import { isQuestion } from "./ask.ts";
import { has, screen, upToEach } from "./phrases.ts";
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

/**
 * The sentence that says work is done. `prompt` is the person's message just before, if any:
 * "The room is booked" claims work after "Book it", and states a fact after "Is the room free?".
 */
export function findClaim(text: string, prompt = ""): string | undefined {
  if (!mayClaim(text) && !(prompt !== "" && mayClaimOnOrder(text))) return undefined;
  const promptHas = (kind: "goAhead" | "inquiry") =>
    prompt !== "" && read(prompt).some(({ words }) => has(kind, words));
  const ordered = promptHas("goAhead");
  return read(text).find(
    (sentence) =>
      claims("done", sentence) ||
      (claims("doneUnlessAsked", sentence) && (ordered || !promptHas("inquiry"))) ||
      (ordered && claims("doneOnOrder", sentence)),
  )?.text;
}
