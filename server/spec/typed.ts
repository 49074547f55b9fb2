// What a person typed for a spec entry.
import { ForemanError, refuse } from "../errors.ts";
import { plain } from "../text/plain.ts";
import { MASK } from "../text/secret-context.ts";
import type { Asked } from "./entry.ts";
import { parseId } from "./list.ts";

const MAX_LENGTH = 4000;
const MAX_STEPS = 100;

function textOf(name: string, typed: string): string {
  const text = typed.replace(/\r\n?/g, "\n").trim();
  if (text.length > MAX_LENGTH)
    throw new ForemanError(`${name} is over ${MAX_LENGTH} characters long`, "Shorten it, or split the entry.");
  const shown = plain(text);
  if (!shown.trim()) throw new ForemanError(`${name} is empty`, "Say what is asked.");
  if (shown.includes(MASK) && !text.includes(MASK)) {
    throw refuse(
      `${name} seems to hold a secret, and spec.json goes into git`,
      [],
      "It was not shown or stored. Reword it.",
    );
  }
  return text;
}

/** "\|" is a bar within a step. */
function stepsOf(typed: string[]): string[] {
  const steps = typed.flatMap((text) => text.split(/(?<!\\)\|/)).filter((step) => step.trim());
  if (steps.length === 0 || steps.length > MAX_STEPS)
    throw new ForemanError(`--steps has to hold 1 to ${MAX_STEPS} steps`, 'Write them as "first|second".');
  return steps.map((step) => textOf("a step", step.replaceAll("\\|", "|")));
}

/** Only what was given. */
export function parseAsked({
  description,
  category,
  steps,
  requires,
}: {
  description?: string;
  category?: string;
  steps?: string[];
  requires?: string[];
}): Partial<Asked> {
  return {
    ...(description !== undefined && { description: textOf("the description", description) }),
    ...(category !== undefined && { category: textOf("--category", category) }),
    ...(steps && { steps: stepsOf(steps) }),
    ...(requires && {
      requires: [...new Set(requires.flatMap((ids) => ids.split(",").filter((id) => id.trim())).map(parseId))],
    }),
  };
}
