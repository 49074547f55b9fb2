import { has, opensWith, screen } from "./phrases.ts";
import { onlyPleasantries } from "./pleasantry.ts";
import { read, type Sentence } from "./sentences.ts";

const mayAsk = screen("question", "needsInput", "blocker", "readBack");
const mayWithdraw = screen("withdrawal");

/** A question, with or without its mark, that is meant to be answered. */
export function isQuestion({ words, question, heading }: Sentence): boolean {
  return !heading && words !== "" && (question || has("question", words)) && !has("rhetorical", words);
}

/** States a need for the reader's input, in any form but a question. */
export function needsReader({ words, heading }: Sentence): boolean {
  return !heading && (has("blocker", words) || has("needsInput", words)) && !has("noNeed", words);
}

function answersItself({ words }: Sentence, next: Sentence | undefined): boolean {
  return next !== undefined && !next.question && (opensWith("leadIn", words) || opensWith("selfAnswer", next.words));
}

/** An offer can be left unanswered when it is an extra, or follows a result and settles nothing. */
function isOptional({ words }: Sentence, before: readonly Sentence[]): boolean {
  if (!has("offer", words)) return false;
  if (has("extra", words)) return true;
  const followsResult = before.some((earlier) => !onlyPleasantries(earlier.words));
  return followsResult && !has("decision", words) && !before.some((earlier) => has("setback", earlier.words));
}

/** A question that belongs to a survey or an outline that the speaker presents. */
function isContent({ item }: Sentence, before: readonly Sentence[]): boolean {
  if (before.some(({ words }) => has("listsQuestions", words))) return true;
  const lead = item ? before.findLast((earlier) => !earlier.item) : undefined;
  return (
    lead !== undefined && has("outline", lead.words) && before.some((earlier) => earlier.item && !earlier.question)
  );
}

function asks(sentence: Sentence, i: number, all: readonly Sentence[]): boolean {
  if (!sentence.question && !mayAsk(sentence)) return false;
  if (needsReader(sentence)) return has("blocker", sentence.words) || !has("signOff", sentence.words);
  if (!isQuestion(sentence)) return i < 2 && has("readBack", sentence.words) && !has("noNeed", sentence.words);
  if (has("signOff", sentence.words) || answersItself(sentence, all[i + 1])) return false;
  const before = all.slice(0, i);
  return !isOptional(sentence, before) && !isContent(sentence, before);
}

const withdraws = ({ words, question }: Sentence) => !question && has("withdrawal", words);

/** The sentence of a bot's turn that needs something from its reader. */
export function findAsk(text: string): string | undefined {
  const all = read(text);
  return all.find((sentence, i) => asks(sentence, i, all) && !all.slice(i + 1).some(withdraws))?.text;
}

/** A bot says that it no longer needs the answer to its question. */
export const withdrawsAsk = (text: string): boolean => mayWithdraw(text) && read(text).some(withdraws);

const states = (kind: "ownChoice" | "stillAsking" | "meanwhile") => (text: string) =>
  read(text).some(({ words }) => has(kind, words));

/** After its question, a bot says that it chose for itself. */
export const settlesAsk = states("ownChoice");

/** After its question, a bot adds to it or says that it still waits. */
export const holdsAsk = states("stillAsking");

/** A bot turns to other work while its question is open. */
export const turnsAside = states("meanwhile");
