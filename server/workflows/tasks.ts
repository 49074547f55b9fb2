// Spec Kit's tasks.md, and the questions that its documents leave open. Pure.
import { ForemanError } from "../errors.ts";

export interface Task {
  id: string;
  text: string;
  /** Its indented sub-items. */
  details: string[];
}

interface Item extends Task {
  line: number;
  indent: number;
  /** Counts the headings above it. */
  section: number;
  isDone: boolean;
  isParallel: boolean;
}

const MAX_TASKS = 200;
const FORM = "- [ ] T001 [P] What to do, in path/to/file";

const FENCE = /^\s*(?:[-*+] +)?(`{3,}(?!.*`)|~{3,})(.*)/;
const HEADING = /^ {0,3}#{1,6}(?:\s|$)/;
const CHECKBOX = /^\s*(?:[-*+]|\d{1,9}[.)])\s+\[(.?)\](?![([])\s*(\S.*)/;
const ID = /^[*_`[]{0,3}(T-?\d{1,6}(?:[.-]?[a-z\d]{1,3})?)(?![a-z\d])[*_`\]]{0,3}[:.]?[*_]{0,2}\s*(?:[-–—]\s+)?/i;
const PARALLEL = /[*_`]{0,2}\[P\][*_`]{0,2}\s*/i;
const TAGS = /^(?:[*_`]{0,2}\[[^\]]{1,30}\][*_`]{0,2}\s*)*/;
const DEPENDS = /\b(?:depend\w*|deps?|after|requires?|needs?|blocked by|prerequisites?)\b(.*)/gi;

/** The lines with each HTML comment blanked, and whether each is in a code fence. */
function* linesOf(markdown: string): Generator<{ text: string; isCode: boolean }> {
  let fence: string | undefined;
  let inComment = false;
  for (const line of markdown.replace(/^\uFEFF/, "").split(/\r\n?|\n/)) {
    const [, marks, rest = ""] = (inComment ? null : FENCE.exec(line)) ?? [];
    if (fence ?? marks) {
      fence = fence && marks?.startsWith(fence) && !rest.trim() ? undefined : (fence ?? marks);
      yield { text: line, isCode: true };
      continue;
    }
    // As in Markdown, only a comment that opens its line runs on past it.
    const text: string = (inComment ? `<!--${line}` : line).replace(/(`[^`]*`)|<!--(?:(?!<!--).)*?-->/g, "$1");
    inComment = /^\s*<!--/.test(text) && !text.includes("-->");
    yield { text: /^\s*<!--/.test(text) ? "" : text, isCode: false };
  }
}

function itemsIn(markdown: string): Item[] {
  const items: Item[] = [];
  let [line, section] = [0, 0];
  let open: Item | undefined;
  for (const { text: raw, isCode } of linesOf(markdown)) {
    line++;
    if (!raw.trim()) continue;
    const indent = raw.replaceAll("\t", "    ").search(/\S/);
    const [, mark = "", rest] = (isCode ? null : CHECKBOX.exec(raw)) ?? [];
    const [head = "", id = ""] = ID.exec(rest ?? "") ?? [];
    if (open && indent > open.indent && !id) open.details.push(raw.trim().replace(/^[-*+]\s+(?:\[ \]\s+)?/, ""));
    else if (rest === undefined) {
      open = undefined;
      if (!isCode && HEADING.test(raw)) section++;
    } else {
      const said = rest.slice(head.length).trim();
      const isParallel = PARALLEL.test(TAGS.exec(said)?.[0] ?? "");
      const text = isParallel ? said.replace(PARALLEL, "") : said;
      open = { id: id.toUpperCase(), text, details: [], line, indent, section, isParallel, isDone: /x/i.test(mark) };
      items.push(open);
    }
  }
  return items;
}

function dependsOn({ text, details }: Item, { id }: Item): boolean {
  const clauses = [text, ...details].flatMap((each) => [...each.matchAll(DEPENDS)].map(([, clause = ""]) => clause));
  return clauses.some((clause) =>
    clause
      .toUpperCase()
      .split(/[^A-Z\d]+/)
      .includes(id),
  );
}

/** The unticked tasks, as groups in order. The tasks of a group may run side by side. */
export function parseTasks(markdown: string): Task[][] {
  const all = itemsIn(markdown);
  // Beside tasks with ids, a box with none belongs to a checklist. Where none has an id, each has its place for one.
  const named = all.filter(({ id }) => id);
  const tasks = named.length > 0 ? named : all.map((item, at) => ({ ...item, id: `T${`${at + 1}`.padStart(3, "0")}` }));
  const open = tasks.filter(({ isDone }) => !isDone);
  if (open.length === 0)
    throw new ForemanError(
      tasks[0] ? `every task is ticked, from line ${tasks[0].line} on` : "the list has no task",
      `Give each task that is still to do a line of this form: ${FORM}`,
    );
  const over = open[MAX_TASKS];
  if (over)
    throw new ForemanError(`line ${over.line}: the list is over the limit of ${MAX_TASKS} tasks`, "Split the feature.");

  const groups: Item[][] = [];
  const lines = new Map<string, number>();
  for (const task of open) {
    const { id, line, text, section, isParallel } = task;
    if (lines.has(id))
      throw new ForemanError(`line ${line}: ${id} is also on line ${lines.get(id)}`, "Give each task its own id.");
    if (!text) throw new ForemanError(`line ${line}: ${id} does not say what to do`, `Use this form: ${FORM}`);
    lines.set(id, line);
    const group = groups.at(-1);
    const isBeside = (other: Item) =>
      other.isParallel && other.section === section && !dependsOn(task, other) && !dependsOn(other, task);
    if (isParallel && group?.every(isBeside)) group.push(task);
    else groups.push([task]);
  }
  return groups.map((group) => group.map(({ id, text, details }) => ({ id, text, details })));
}

/** What each `[NEEDS CLARIFICATION: …]` asks, once. */
export function openQuestions(markdown: string): string[] {
  const prose = [...linesOf(markdown)].map(({ text }) => text).join("\n");
  const markers = prose.matchAll(
    /\[[*_]{0,2}NEEDS[ _-]CLARIFICATION[*_ ]{0,3}[:–—-]((?:[^[\]]|\[[^[\]]*\]){1,4000})\]/gi,
  );
  const questions = Array.from(markers, ([, question = ""]) =>
    question
      .replace(/^[*_]+\s/, "")
      .replace(/\s+/g, " ")
      .trim(),
  );
  return [...new Set(questions.filter((question) => /[\p{L}\p{N}]/u.test(question)))];
}
