import { isQuestion, needsReader } from "./ask.ts";
import { has, opensWith, plainWords, screen, without } from "./phrases.ts";
import { onlyPleasantries } from "./pleasantry.ts";
import { remember } from "./remember.ts";
import { read, type Sentence } from "./sentences.ts";

/** The name in "Thanks, Quality Gate!". */
const ADDRESSEE = /(?: @?\p{Lu}[\p{L}-]{1,30}){1,3}(?=[,.!]|[^\p{L}\p{N}]{0,8}$)/u;
const BRIEF_WORDS = 8;
const NOD = /[👍👌✅✔☑🆗💯🫡]/u;
/** No acknowledgement or pass is longer, in characters. */
const SHORT = 60;

const mayStop = screen("stop");
const mayPass = screen("pass");

function requests(sentence: Sentence): boolean {
  const { words } = sentence;
  const asks = (has("request", words) && !has("noNeed", words)) || isQuestion(sentence) || needsReader(sentence);
  return asks && !has("signOff", words);
}

function isCourtesy({ text, words }: Sentence): boolean {
  if (onlyPleasantries(words) || has("signOff", words)) return true;
  return opensWith("pleasantry", words) && onlyPleasantries(plainWords(text.replace(ADDRESSEE, "")));
}

/** Praise takes too many forms to list, so a few words beside thanks count as praise unless they leave something open. */
function isBriefThanks(all: readonly Sentence[]): boolean {
  const words = all.map((sentence) => sentence.words).join(" , ");
  return (
    words.split(/[ ,]+/).length <= BRIEF_WORDS &&
    has("gratitude", words) &&
    !has("stillOpen", words) &&
    !has("failure", words)
  );
}

/** Explicitly asks its reader to do or answer something. */
export const isRequest = (text: string): boolean => read(text).some(requests);

/** Thanks, praise, an acknowledgement, a goodbye or mere information. */
export function needsNoReply(text: string): boolean {
  const all = read(text);
  // Pasted code, or a bare "?", is there to be answered.
  if (all.length === 0) return text.trim() === "";
  if (all.some((sentence) => requests(sentence) || (sentence.question && sentence.words === ""))) return false;
  return all.some(({ words }) => has("forInformation", words)) || all.every(isCourtesy) || isBriefThanks(all);
}

/** Put after a question, it settles it so that work can go on. Bare thanks, a goodbye or a refusal do not. */
export function givesAnswer(text: string): boolean {
  const all = read(text);
  if (tellsToStop(text) || all.some(({ words }) => has("refusal", words) || has("forInformation", words))) return false;
  // An opening "ok" is a filler, which a sentence's own words leave out.
  return NOD.test(text) || all.some((sentence) => has("assent", plainWords(sentence.text)) || !isCourtesy(sentence));
}

/** Asks for something to be done now, as against a question, a rule to keep or a task for later. */
export const ordersWork = (text: string): boolean =>
  read(text).some(({ words }) => has("request", words) && !has("standingRule", words)) &&
  !read(text).some(({ words }) => has("later", words));

/** Says that a message was heard, and nothing more. */
export function acknowledges(text: string): boolean {
  if (text.length >= SHORT) return false;
  const words = plainWords(text);
  return words === ""
    ? NOD.test(text)
    : has("acknowledgement", words) && onlyPleasantries(without("acknowledgement", words));
}

/** A turn whose last word is that work is under way, with the result still to come. */
export function announcesWork(text: string): boolean {
  // "On it. I'll report back." still announces work; "Here it is. I'll report back." does not.
  for (const { words, question } of read(text).toReversed()) {
    if (question) return false;
    if (has("working", words)) return !has("later", words);
    if (!(opensWith("aside", words) || onlyPleasantries(words)) || has("later", words)) return false;
  }
  return false;
}

/** A person orders the bots themselves to stop. */
export const tellsToStop = (text: string): boolean =>
  mayStop(text) && read(text).some(({ words }) => has("stop", words));

/** Given what follows a name that opens a sentence: the name is its subject, and not its addressee. */
export function speaksOf(rest: string): boolean {
  if (/^['’]s\b/.test(rest)) return true;
  // Punctuation after a name sets it off as a call.
  const first = /^[ \t]*\p{L}/u.test(rest) ? read(rest)[0] : undefined;
  return first !== undefined && !isQuestion(first) && opensWith("predicate", first.words);
}

const passes = remember((text) => {
  const words = mayPass(text) ? plainWords(text) : "";
  return words !== "" && without("pass", words) === "";
});

/** A group member gives up its turn. */
export const isPass = (text: string): boolean => text.length < SHORT && passes(text);
