import { isQuestion } from "./ask.ts";
import { has, opensWith } from "./phrases.ts";
import { read, type Sentence } from "./sentences.ts";

function claims(kind: "done" | "doneOnOrder", sentence: Sentence): boolean {
  const { words } = sentence;
  if (!has(kind, words) || sentence.heading || isQuestion(sentence) || has("unfinished", words)) return false;
  return words.split(/ , | but /).some((clause) => has(kind, clause) && !has("notDone", clause));
}

/** The sentence that says work is done. `prompt` is the person's message just before, if any. */
export function findClaim(text: string, prompt = ""): string | undefined {
  const all = read(text);
  const plain = all.find((sentence) => claims("done", sentence));
  if (plain) return plain.text;
  const implied = all.find((sentence) => claims("doneOnOrder", sentence));
  return implied && read(prompt).some(({ words }) => opensWith("goAhead", words)) ? implied.text : undefined;
}
