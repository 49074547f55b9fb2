import { isQuestion } from "./ask.ts";
import { has, opensWith, without } from "./phrases.ts";
import { read, type Sentence } from "./sentences.ts";

const onlyPleasantries = (words: string) => !/[^ ,]/.test(without("pleasantry", without("thanks", words)));

function requests(sentence: Sentence): boolean {
  const { words } = sentence;
  const asks = isQuestion(sentence) || has("request", words) || has("needsInput", words) || has("blocker", words);
  return asks && !has("signOff", words);
}

/** Explicitly asks its reader to do or answer something. */
export const isRequest = (text: string): boolean => read(text).some(requests);

/** Thanks, praise, an acknowledgement, a goodbye or mere information. */
export function needsNoReply(text: string): boolean {
  const all = read(text);
  // Pasted code, or a bare "?", is there to be answered.
  if (all.length === 0) return text.trim() === "";
  if (all.some((sentence) => sentence.question && !has("signOff", sentence.words)) || isRequest(text)) return false;
  return (
    all.some(({ words }) => has("forInformation", words)) ||
    all.every(({ words }) => onlyPleasantries(words) || has("signOff", words))
  );
}

/** A turn whose last word is that work is under way, with the result still to come. */
export function announcesWork(text: string): boolean {
  const all = read(text);
  for (const [i, { words, question }] of [...all.entries()].toReversed()) {
    if (question) return false;
    if (has("working", words) && !has("later", words)) return true;
    // "On it. I'll report back." still announces work; "Here it is. I'll report back." does not.
    if (i === 0 || !(opensWith("aside", words) || onlyPleasantries(words))) return false;
  }
  return false;
}

/** A person orders the bots themselves to stop. */
export const tellsToStop = (text: string): boolean => read(text).some(({ words }) => has("stop", words));

/** A group member gives up its turn. */
export function isPass(text: string): boolean {
  return (
    text.length < 40 &&
    read(text).length === 1 &&
    without("pass", read(text)[0]?.words ?? "-") === "" &&
    /\p{L}/u.test(text)
  );
}
