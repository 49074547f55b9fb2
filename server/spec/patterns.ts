// The patterns of --files and --forbid. Pure. Names are matched one at a time, since one expression for a whole path
// backtracks across all of them.
import picomatch from "picomatch";

const MAX_LENGTH = 500;
const MAX_ALTERNATIVES = 100;
const MAX_STARS = 3;
const ANY_DEPTH = "**";
const INNERMOST_BRACES = /\{([^{},]*,[^{}]*)\}/;

/** `a.{js,ts}` as two patterns. It stops once there are too many. */
function alternativesOf(pattern: string): string[] {
  const all = new Set([pattern]);
  for (const each of all) {
    const found = INNERMOST_BRACES.exec(each);
    if (!found) continue;
    if (all.size > MAX_ALTERNATIVES) break;
    all.delete(each);
    const [before, after] = [each.slice(0, found.index), each.slice(found.index + found[0].length)];
    for (const choice of (found[1] ?? "").split(",")) all.add(before + choice.trim() + after);
  }
  return [...all];
}

const tidy = (pattern: string) => pattern.trim().normalize("NFC").replaceAll("\\", "/");
const namesOf = (path: string) => path.split("/").filter((name) => name !== "" && name !== ".");

/** Why a pattern cannot be used, if it cannot. */
export function patternFault(typed: string): string | undefined {
  const pattern = tidy(typed);
  if (!pattern) return "is empty";
  if (pattern.length > MAX_LENGTH) return `is over ${MAX_LENGTH} characters long`;
  if (pattern.startsWith("!")) return 'starts with "!", but what is left out goes in --forbid';
  if (pattern.split("{").length !== pattern.split("}").length) return "has a brace without its pair";
  if (/\||[@+!?*]\(|\{\w+\.\.\w+\}/.test(pattern)) return "has alternatives that are not written as {a,b}";
  const alternatives = alternativesOf(pattern);
  if (alternatives.length > MAX_ALTERNATIVES) return `has over ${MAX_ALTERNATIVES} alternatives`;
  if (alternatives.some((each) => /^(?:\/|~(?:\/|$)|[a-z]:)/i.test(each))) return "is an absolute path";
  const names = alternatives.flatMap(namesOf);
  if (names.includes("..")) return 'has ".." in it';
  const starry = names.some((name) => name.split(/\*+/).length - 1 > MAX_STARS);
  return starry ? `has over ${MAX_STARS} stars in one name` : undefined;
}

/** A name all in brackets, such as `[id]`, is a folder of a router and no set of letters. */
const isPlain = (name: string) => !/[*?[]/.test(name) || /^\[+[^\]*?]*\]+$/.test(name);

type Step = typeof ANY_DEPTH | ((name: string) => boolean);

function expressionOf(glob: string): RegExp {
  // picomatch hands these marks on to its regular expression, or reads them as quotes.
  const escaped = glob.replace(/\*+/g, "*").replace(/[(){}+"]/g, "\\$&");
  return picomatch.makeRe(escaped, { dot: true, nonegate: true, posix: true, fastpaths: false, flags: "s" });
}

function stepOf(written: string): Step {
  if (written === ANY_DEPTH) return ANY_DEPTH;
  if (isPlain(written)) return (name) => name === written;
  // A wrong ending is what costs most backtracking, so that is tried first.
  const ending = /\*(?:[^*[\]]|\[[^*\]]+\])*$/.exec(written)?.[0] ?? "*";
  const expressions = [ending, written].map(expressionOf);
  return (name) => name === written || expressions.every((expression) => expression.test(name));
}

function fits(steps: Step[], names: string[]): boolean {
  let reached = [0];
  for (const step of steps) {
    const [first] = reached;
    if (first === undefined) return false;
    reached =
      step === ANY_DEPTH
        ? Array.from({ length: names.length - first + 1 }, (_, index) => first + index)
        : reached.filter((at) => at < names.length && step(names[at] ?? "")).map((at) => at + 1);
  }
  return reached.includes(names.length);
}

function stepsOf(pattern: string, widely: boolean): Step[] {
  const names = namesOf(pattern.replace(/(?<=^|\/)\*\*(?=[^*/])/g, "**/*"));
  const anywhere = widely && !pattern.slice(0, -1).includes("/");
  const covers = widely || pattern.endsWith("/") || isPlain(names.at(-1) ?? "");
  return [...(anywhere ? [ANY_DEPTH] : []), ...names, ...(covers ? [ANY_DEPTH] : [])].map(stepOf);
}

/**
 * Tells whether a path fits. `widely` is how a ban is read: in any letter case, at any depth if it has no slash, and
 * with all that is under what it matches. A pattern with a fault, which only an edit by hand brings in, bans everything
 * and admits nothing.
 */
export function matcherOf(pattern: string, { widely = false } = {}): (path: string) => boolean {
  if (patternFault(pattern)) return () => widely;
  const fold = (text: string) => (widely ? text.toLowerCase() : text);
  const alternatives = alternativesOf(fold(tidy(pattern))).map((each) => stepsOf(each, widely));
  return (path) => {
    const names = namesOf(fold(path.normalize("NFC")));
    return alternatives.some((steps) => fits(steps, names));
  };
}
