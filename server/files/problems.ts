import { distance } from "fastest-levenshtein";
import type * as z from "zod";
import { explain } from "../errors.ts";
import type { Position, Problem } from "../model/crew.ts";
import { SWAMPED, unlessSwamped } from "./json.ts";
import { MIB, notUtf8, readText } from "./text.ts";

/** The keys and indexes that lead to a value. */
export type Path = readonly PropertyKey[];

/** What is wrong with a value, before its place in the file is known. */
export interface Fault {
  path: Path;
  message: string;
  /** The key is at fault, not its value. */
  onKey?: boolean;
  /** The type that was wanted, when the value has another. */
  expected?: string;
}

const MAX_QUOTED = 80;
export const MAX_LISTED = 100;

/** A person's text for a message: short, on one line, and with nothing that a terminal would obey. */
export function quote(text: string): string {
  const short = text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text;
  return JSON.stringify(short).replace(/[\p{Cc}\p{Cf}]/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
}

const fold = (word: string): string =>
  word
    .slice(0, MAX_QUOTED)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_-]/g, "");

/** The option that `word` is a slip for: in letter case, in separators, by a few letters, or by being cut short. */
export function nearest(word: string, options: readonly string[]): string | undefined {
  const typed = fold(word);
  let best: string | undefined;
  let limit = typed.length < 4 ? 1 : Math.max(2, Math.floor(typed.length / 4));
  for (const option of options) {
    const edits = distance(typed, fold(option));
    if (edits <= limit) [best, limit] = [option, edits - 1];
  }
  return best ?? options.find((option) => typed.length >= 4 && fold(option).includes(typed));
}

/** "Did you mean …?", or else `otherwise`. */
export function suggest(word: string, options: readonly string[], otherwise?: string): string {
  const option = nearest(word, options);
  if (option !== undefined) return `Did you mean ${quote(option)}?`;
  return otherwise ?? `Use one of: ${options.join(", ")}.`;
}

const TYPE_WORDS: Record<string, string> = {
  array: "a list",
  boolean: "true or false",
  int: "a whole number",
  number: "a number",
  object: "a set of keys and values",
  record: "a set of keys and values",
  string: "text",
};

function describeValue(value: unknown): string {
  if (typeof value === "string") return `the text ${quote(value)}`;
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  return Array.isArray(value) ? "a list" : "a set of keys and values";
}

function subjectOf(path: Path): string {
  const key = path.findLast((step) => typeof step === "string");
  if (key === undefined) return "The file";
  return typeof path.at(-1) === "number" ? `An item of ${quote(key)}` : quote(key);
}

function wrongType(subject: string, expected: string, value: unknown): string {
  const wanted = TYPE_WORDS[expected] ?? expected;
  if (value === undefined) return `${subject} is missing. Add it.`;
  if (value === null) return `${subject} has no value. Give it ${wanted}, or remove it.`;
  const hint = expected === "string" ? " Put it in quotes." : expected === "array" ? " Write it as [one, two]." : "";
  return `${subject} has to be ${wanted}, not ${describeValue(value)}.${hint}`;
}

function faultsOf(issue: z.core.$ZodIssue, base: Path): Fault[] {
  const path = [...base, ...issue.path];
  const subject = subjectOf(path);
  switch (issue.code) {
    case "unrecognized_keys":
      return issue.keys.slice(0, MAX_LISTED + 1).map((key) => ({
        path: [...path, key],
        onKey: true,
        message: `Unknown key ${quote(key)}. ${suggest(key, issue.message.split(" "))}`,
      }));
    case "invalid_type":
      return [{ path, expected: issue.expected, message: wrongType(subject, issue.expected, issue.input) }];
    case "invalid_value": {
      const hint = suggest(typeof issue.input === "string" ? issue.input : "", issue.values.map(String));
      const shown = issue.input === null ? "empty" : describeValue(issue.input).replace(/^the text /, "");
      return [{ path, message: `${subject} cannot be ${shown}. ${hint}` }];
    }
    case "invalid_union": {
      const ofRightType = issue.errors.find((branch) => branch.some((i) => i.code !== "invalid_type" || i.path.length));
      return (ofRightType ?? issue.errors[0] ?? []).flatMap((inner) => faultsOf(inner, path));
    }
    default:
      return [{ path, message: `${subject} ${issue.message}` }];
  }
}

/** Words the issues whose wording needs the schema. For an unknown key, that is the list of known ones. */
const wording: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === "unrecognized_keys") {
    return issue.inst && "shape" in issue.inst ? Object.keys(Object(issue.inst.shape)).join(" ") : "";
  }
  if (issue.code === "too_big") return `has to be at most ${issue.maximum}.`;
  if (issue.code !== "too_small") return undefined;
  if (issue.origin === "string" || issue.origin === "array") return "is empty. Fill it in, or remove it.";
  return `has to be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}.`;
};

/** Checks a value against a schema, whose own messages go on from the key's name, as in "has to be …". */
export function validate<T>(schema: z.ZodType<T>, value: unknown, checking = {}): { data?: T; faults: Fault[] } {
  // Compiling a schema costs more than it saves on one small file.
  const result = unlessSwamped(() =>
    schema.safeParse(value, { ...checking, error: wording, reportInput: true, jitless: true }),
  );
  if (!result) return { faults: [{ path: [], message: `The file ${SWAMPED}. Check that it is the right one.` }] };
  return { data: result.data, faults: result.error?.issues.flatMap((issue) => faultsOf(issue, [])) ?? [] };
}

/** One file's problems in reading order, each once, and no more than a person would read. */
export function listProblems(problems: Problem[]): Problem[] {
  const unique = new Map(problems.map((p) => [`${p.line}:${p.column}:${p.message}`, p]));
  const sorted = [...unique.values()].sort((a, b) => a.line - b.line || a.column - b.column);
  const rest = sorted.splice(MAX_LISTED);
  if (rest[0] === undefined) return sorted;
  const severity = rest.some((p) => p.severity === "error") ? "error" : "warning";
  return [...sorted, { ...rest[0], severity, message: "More problems follow from here. Fix those above first." }];
}

/** Turns offsets in `text`, whose lines end in LF, into positions. */
export function positionsIn(file: string, text: string): (offset: number) => Position {
  const starts = [0, ...Array.from(text.matchAll(/\n/g), (match) => match.index + 1)];
  return (offset) => {
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { file, line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
  };
}

/** A file that a person wrote, up to 1 MiB, with its lines ending in LF. */
export function readWritten(path: string): string {
  const text = readText(path, MIB).replace(/\r\n?/g, "\n");
  const garbled = text.search(/\uFFFD|\0/);
  if (garbled === -1) return text;
  throw notUtf8(path, text, garbled);
}

/** An expected failure as the message of a problem. */
export function messageOf(failure: unknown): string {
  const { error, fix } = explain(failure);
  return `${error}. ${fix}`;
}
