// What the logs of both agents have in common.
import { oneLine, plain } from "../../text/plain.ts";
import { type Fields, isRecord, time, word } from "../grok/fields.ts";

export const timeOf = (value: unknown): number | null => time(Date.parse(word(value) ?? "")) ?? null;

/** A title or a path, masked like all else that goes into the cache. */
export const labelOf = (value: unknown): string | undefined =>
  typeof value === "string" ? oneLine(plain(value), 1000) : undefined;

export const partsOf = (content: unknown): Fields[] => (Array.isArray(content) ? content.filter(isRecord) : []);

/** A string, or the text of a list of parts. */
export const textIn = (content: unknown): string =>
  word(content) ??
  partsOf(content)
    .map((part) => word(part.text))
    .filter((text) => text !== undefined)
    .join("\n");

const GISTS = ["command", "cmd", "file_path", "path", "pattern", "url", "query", "description", "prompt"];

/** The argument that says most about a tool call. */
export function gistOf(input: Fields | undefined, whole: string): string {
  const name = GISTS.find((key) => typeof input?.[key] === "string" || Array.isArray(input?.[key]));
  const value = name && input?.[name];
  return Array.isArray(value) ? value.filter((part) => typeof part === "string").join(" ") : (word(value) ?? whole);
}

export const questionsIn = (input: Fields | undefined): string =>
  partsOf(input?.questions)
    .flatMap(({ question }) => word(question) ?? [])
    .join("\n");
