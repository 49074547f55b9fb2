import { reportsFailure } from "./failure.ts";
import { has, opensWith } from "./phrases.ts";
import { read, type Sentence } from "./sentences.ts";

/** A question, with or without its mark, that is meant to be answered. */
export function isQuestion({ words, question, heading }: Sentence): boolean {
  return !heading && words !== "" && (question || opensWith("question", words)) && !has("rhetorical", words);
}

/** The sentence of a bot's turn that needs something from its reader. */
export function findAsk(text: string): string | undefined {
  const all = read(text);
  return all.find((sentence, i) => {
    const { words } = sentence;
    if (sentence.heading) return false;
    const needs = has("blocker", words) || has("needsInput", words);
    if (!(needs || isQuestion(sentence)) || has("signOff", words)) return false;
    if (all.slice(i).some((later) => has("withdrawal", later.words))) return false;
    if (needs) return true;
    if (opensWith("selfAnswer", all[i + 1]?.words ?? "")) return false;
    if (!has("offer", words)) return true;
    // An offer can be left unanswered when it follows a result and settles nothing.
    return !has("extra", words) && (i === 0 || has("decision", words) || reportsFailure(text));
  })?.text;
}

/** A bot says that it no longer needs the answer to its question. */
export const withdrawsAsk = (text: string): boolean =>
  read(text).some(({ words, question }) => !question && has("withdrawal", words));
