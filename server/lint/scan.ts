// One file's findings, each with its place.
import { positionsIn } from "../files/problems.ts";
import type { Position } from "../model/crew.ts";
import { plain } from "../text/plain.ts";
import { findInjection, type Injection } from "./injection.ts";
import { findIrreversible, type Irreversible } from "./irreversible.ts";
import { type Passage, passageAt } from "./passage.ts";
import { excerptOf } from "./sentences.ts";
import { yamlValuesOf } from "./yaml-values.ts";

interface Place extends Position {
  /** The text there. Null where a secret is near. */
  excerpt: string | null;
}

export interface Scan {
  findings: (Place & Omit<Injection, "offset">)[];
  /** Information: where a bot is likely to stop and wait for a person. */
  approvals: (Place & Pick<Irreversible, "verb" | "category">)[];
}

/** The keys whose values a bot takes orders from. */
const PROMPT_KEYS = new Set<string | undefined>(["instructions", "title", "prompt"]);

function firstOfEach<T extends Position>(items: T[], kindOf: (item: T) => string): T[] {
  const unique = new Map(items.toReversed().map((item) => [`${item.line} ${kindOf(item)}`, item]));
  return [...unique.values()].sort((a, b) => a.line - b.line || a.column - b.column);
}

function scan(file: string, text: string, read: Passage[], prompts: Passage[]): Scan {
  const at = positionsIn(file, text);
  const lines = text.split("\n");
  const injections = read.flatMap(findInjection).map(({ offset, ...found }) => ({ ...at(offset), ...found }));
  const orders = prompts.flatMap((passage) =>
    findIrreversible(passage.text).map(({ verb, category, index }) => ({
      ...at(passage.offsetOf(index)),
      verb,
      category,
    })),
  );
  // A secret may go on in the next line.
  const secretLines = new Set(injections.flatMap(({ rule, line }) => (rule === "secret" ? [line, line + 1] : [])));
  const quoted = <T extends Position>(found: T) => ({
    ...found,
    excerpt: secretLines.has(found.line) ? null : plain(excerptOf(lines[found.line - 1] ?? "", found.column - 1)),
  });
  return {
    findings: firstOfEach(injections, ({ rule }) => rule).map(quoted),
    approvals: firstOfEach(orders, ({ verb }) => verb).map(quoted),
  };
}

export const scanInstructions = (file: string, text: string): Scan =>
  scan(file, text, [passageAt(text)], [passageAt(text)]);

/** As it is written, comments and all; and each value that YAML makes something else of, as the bot gets it. */
export function scanCrewFile(file: string, text: string): Scan {
  const values = yamlValuesOf(text);
  const decoded = values.filter((value) => value.text !== text.slice(...value.range));
  return scan(
    file,
    text,
    [passageAt(text), ...decoded],
    values.filter(({ key }) => PROMPT_KEYS.has(key)),
  );
}
