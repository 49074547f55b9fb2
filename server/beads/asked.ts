// A bead's words as what a spec entry asks. Pure.
import { ForemanError } from "../errors.ts";
import type { Asked } from "../spec/entry.ts";
import { MAX_ITEMS, MAX_LENGTH, assertNoSecret, textOf } from "../spec/typed.ts";
import { clip, plain } from "../text/plain.ts";
import type { Bead } from "./file.ts";
import { isBeadId } from "./standing.ts";

const MAX_TEXT = MAX_ITEMS * MAX_LENGTH;
const ITEM = /^(?:[-*+•]|\d{1,3}[.)])(?:\s+|$)(?:\[[ xX]\]\s*)?/;
const HEADING = /^(#{1,6})\s|^\*\*[^*]+\*\*:?$/;
const CRITERIA = /^(?:#{1,6} +)?(?:\*\*)?acceptance criteria[:*]{0,3}$/i;

/** Lines, with a fenced block kept as part of the line before it. */
function linesOf(text: string): string[] {
  const lines: string[] = [];
  let fenced = false;
  for (const line of text.split("\n")) {
    const isFence = /^\s*(?:```[^`]*$|~~~)/.test(line);
    lines.push(fenced || isFence ? `${lines.pop() ?? ""}\n${line}` : line.trimEnd());
    if (isFence) fenced = !fenced;
  }
  return lines;
}

/** Beads' own templates put the criteria under a heading in the description. */
function criteriaIn(description: string): string {
  const lines = linesOf(description);
  const start = lines.findIndex((line) => CRITERIA.test(line));
  if (start < 0) return "";
  const levelOf = (line = "") => HEADING.exec(line)?.[1]?.length ?? 7;
  const rest = lines.slice(start + 1);
  const end = rest.findIndex((line) => HEADING.test(line) && levelOf(line) <= levelOf(lines[start]));
  return rest.slice(0, end < 0 ? undefined : end).join("\n");
}

/** The items of a list, each with what hangs under it; or else the lines. */
function itemsOf(criteria: string): string[] {
  const lines = linesOf(criteria);
  if (!lines.some((line) => ITEM.test(line))) return lines;
  const items: string[] = [];
  // A lead such as "It never:" governs the items after it, so they stay with it.
  let led = false;
  for (const line of lines.filter((each) => each.trim())) {
    const isItem = ITEM.test(line);
    const leads: boolean = !isItem && (items.length === 0 || HEADING.test(line) || /^\S.*:$/.test(line));
    led ||= leads;
    items.push(leads || (isItem && !led) ? line.replace(ITEM, "") : `${items.pop()}\n${line}`);
  }
  return items;
}

/** Cut to the length of a step, between lines or words where there are any. Nothing is lost. */
function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  let rest = text.trim();
  while (rest.length > MAX_LENGTH) {
    const gap = ["\n", " "].map((mark) => rest.lastIndexOf(mark, MAX_LENGTH)).find((at) => at > MAX_LENGTH / 2);
    const end = gap ?? MAX_LENGTH - Number((rest.codePointAt(MAX_LENGTH - 1) ?? 0) > 0xffff);
    pieces.push(rest.slice(0, end));
    rest = rest.slice(end).trimStart();
  }
  return [...pieces, rest].filter((piece) => plain(piece).trim());
}

function stepsOf(criteria: string): string[] {
  const steps = itemsOf(criteria).flatMap(piecesOf);
  return steps.length > MAX_ITEMS ? piecesOf(criteria) : steps;
}

/** Throws why the bead cannot be an entry. `clipped`: the end of its description is left off. No step ever is. */
export function askedBy(bead: Bead): { asked: Omit<Asked, "requires">; clipped: boolean } {
  const { id, description, acceptance_criteria: stated } = bead;
  const tooLong = () => new ForemanError(`its text is too long for ${MAX_ITEMS} steps`, "Split it.");
  if (!isBeadId(id)) throw new ForemanError("its id cannot be given to a program", "Rename it.");
  if (description.length + stated.length > MAX_TEXT) throw tooLong();
  // Whole, since a secret that is cut in two is no longer recognised.
  assertNoSecret("its description", description);
  assertNoSecret("its acceptance_criteria", stated);
  const title = textOf("its title", bead.title);
  const criteria = stepsOf(stated || criteriaIn(description));
  const steps = criteria.length > 0 ? criteria : piecesOf(description);
  if (steps.length > MAX_ITEMS) throw tooLong();
  const whole = criteria.length > 0 ? `${title}\n\n${description}`.trim() : title;
  return {
    asked: {
      description: textOf("its description", clip(whole, MAX_LENGTH)),
      category: textOf("its type", bead.issue_type || "task"),
      steps: steps.length > 0 ? steps.map((step) => textOf("one of its steps", step)) : [title],
      bead: id,
    },
    clipped: whole.length > MAX_LENGTH,
  };
}
