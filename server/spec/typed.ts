// What a person typed for a spec entry.
import { ForemanError, refuse } from "../errors.ts";
import { oneLine, plain } from "../text/plain.ts";
import { MASK } from "../text/secret-context.ts";
import type { Asked, Contract } from "./entry.ts";
import { parseId } from "./list.ts";
import { patternFault } from "./patterns.ts";

export const MAX_LENGTH = 4000;
export const MAX_ITEMS = 100;

export function assertNoSecret(name: string, text: string, shown = plain(text)): void {
  // Counted, since a text may quote the mask and hold a secret too.
  if (shown.split(MASK).length <= text.split(MASK).length) return;
  throw refuse(
    `${name} seems to hold a secret, and spec.json goes into git`,
    [],
    "It was not shown or stored. Reword it.",
  );
}

export function textOf(name: string, typed: string): string {
  const text = typed.replace(/\r\n?/g, "\n").trim();
  if (text.length > MAX_LENGTH)
    throw new ForemanError(`${name} is over ${MAX_LENGTH} characters long`, "Shorten it, or split the entry.");
  const shown = plain(text);
  if (!shown.trim()) throw new ForemanError(`${name} is empty`, "Say what is asked.");
  assertNoSecret(name, text, shown);
  return text;
}

/** What foreman acts on has to be what a person is shown. */
const isAsShown = (text: string) => plain(text) === text.replaceAll("\t", " ");

/** "\|" is a bar within an item. */
const apartByBars = (typed: string) => typed.split(/(?<!\\)\|/).map((item) => item.replaceAll("\\|", "|"));

/** Commas, bars and line breaks part patterns, but not within braces. */
function apartAsPatterns(typed: string): string[] {
  const patterns: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: mark, index } of typed.matchAll(/[{},|\r\n]/g)) {
    if (mark === "{") depth += 1;
    else if (mark === "}") depth = Math.max(0, depth - 1);
    else if (depth === 0) {
      patterns.push(typed.slice(start, index));
      start = index + 1;
    }
  }
  return [...patterns, typed.slice(start)];
}

function itemsOf(option: string, noun: string, typed: string[], apart: (typed: string) => string[]): string[] {
  const items = typed.flatMap(apart).filter((item) => item.trim());
  if (items.length === 0 || items.length > MAX_ITEMS)
    throw new ForemanError(`${option} has to hold 1 to ${MAX_ITEMS} ${noun}s`, 'Write them as "first|second".');
  return items.map((item) => textOf(`one of ${option}`, item));
}

function patternsOf(option: string, typed: string[]): string[] {
  const patterns = [...new Set(itemsOf(option, "pattern", typed, apartAsPatterns))];
  for (const pattern of patterns) {
    const fault = isAsShown(pattern) ? patternFault(pattern) : "holds a character that cannot be seen";
    if (fault) {
      throw new ForemanError(
        `${option} "${oneLine(plain(pattern), 80)}" ${fault}`,
        'Write paths from the root of the repository, such as "src/**/*.{js,ts},docs/".',
      );
    }
  }
  return patterns;
}

/** Two commands are not joined here: how they join decides what passes. */
function commandOf([command = "", ...more]: string[]): string {
  if (more.length > 0) throw new ForemanError("--verify takes one command", 'Join them: --verify "first && second"');
  const text = textOf("--verify", command);
  if (isAsShown(text)) return text;
  throw new ForemanError("--verify holds a character that cannot be seen", "Type the command again.");
}

export interface Typed extends Partial<Record<keyof Contract, string[]>> {
  description?: string;
  category?: string;
  steps?: string[];
  requires?: string[];
}

/** Only what was given. With `mayDrop`, a part of the contract that is given as "" is there, and undefined. */
export function parseAsked(typed: Typed, { mayDrop = false } = {}): Partial<Asked> {
  const { description, category, steps, requires } = typed;
  const term = <K extends keyof Contract>(key: K, read: (option: string, given: string[]) => Contract[K]): Contract => {
    const given = typed[key];
    if (!given) return {};
    return { [key]: mayDrop && given.every((text) => text === "") ? undefined : read(`--${key}`, given) };
  };
  return {
    ...(description !== undefined && { description: textOf("the description", description) }),
    ...(category !== undefined && { category: textOf("--category", category) }),
    ...(steps && { steps: itemsOf("--steps", "step", steps, apartByBars) }),
    ...(requires && {
      requires: [...new Set(requires.flatMap((ids) => ids.split(",").filter((id) => id.trim())).map(parseId))],
    }),
    ...term("files", patternsOf),
    ...term("forbid", patternsOf),
    ...term("interfaces", (option, given) => itemsOf(option, "interface", given, apartByBars)),
    ...term("constraints", (option, given) => itemsOf(option, "constraint", given, apartByBars)),
    ...term("verify", (_, given) => commandOf(given)),
  };
}
