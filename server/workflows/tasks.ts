// Spec Kit's tasks.md, and the questions that its documents leave open. Pure.
import { ForemanError } from "../errors.ts";
import { linesOf } from "./markdown.ts";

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

/** Spec Kit's templates explain the marker with this one. */
const SAMPLE_QUESTION = "specific question";

const HEADING = /^ {0,3}#{1,6}(?:\s|$)/;
const CHECKBOX = /^\s*(?:[-*+]|\d{1,9}[.)])\s+\[([ xX~/-]?)\](?!\()\s*(\S.*)/;
/** Agents also write a task as a heading or a plain bullet. The first of these forms in which a list has ids counts. */
const FORMS = [
  CHECKBOX,
  /^ {0,3}#{1,6}\s+(✅|\[[ xX]\])?\s?(?:Task )?(\S.*)/u,
  /^\s*(?:[-*+]|\d{1,9}[.)])\s+(✅)?\s?(\S.*)/u,
];
const ID =
  /^[*_`[]{0,3}((?:T-?\d{1,6}|[A-Z]\d{3})(?:[.-]?[a-z\d]{1,3})?)(?![a-z\d])[*_`\]]{0,3}[:.]?[*_]{0,2}\s*(?:[-–—]\s+)?/i;
const PARALLEL = /[*_`]{0,2}\[P\][*_`]{0,2}\s*/i;
const TAGS = /^(?:[*_`]{0,2}\[[^\]]{1,30}\][*_`]{0,2}\s*)*/;
const DEPENDS = /\b(?:depend\w*|deps?|after|requires?|needs?|blocked by|prerequisites?)\b(.*)/i;
const RANGE = /\bT(\d+) ?(?:[-–—~]|\.{2,3}|TO|THROUGH) ?T?(\d+)/g;

function itemsIn(markdown: string, form: RegExp): Item[] {
  const items: Item[] = [];
  let [line, section] = [0, 0];
  let open: Item[] = [];
  for (const { text: raw, isCode } of linesOf(markdown)) {
    line++;
    if (!raw.trim()) continue;
    const isHeading = !isCode && HEADING.test(raw);
    // All that follows a heading lies under it.
    const indent = isHeading ? -1 : raw.replaceAll("\t", "    ").search(/\S/);
    const [, mark = "", rest] = (isCode ? null : form.exec(raw)) ?? [];
    const [head = "", id = ""] = ID.exec(rest ?? "") ?? [];
    open = open.filter((item) => item.indent < indent);
    const parent = open.at(-1);
    if (parent && !id) parent.details.push(raw.trim().replace(/^[-*+]\s+(?:\[ \]\s+)?/, ""));
    else if (rest === undefined || (form !== CHECKBOX && !/\s$/.test(head))) {
      if (isHeading) section++;
    } else {
      const said = rest.slice(head.length).trim();
      const isParallel = PARALLEL.test(TAGS.exec(said)?.[0] ?? "") || /\[P\][*_`]{0,2}$/.test(said);
      const text = isParallel ? said.replace(PARALLEL, "").trim() : said;
      const isDone = /[x✅]/iu.test(mark) || (form !== CHECKBOX && said.includes("✅"));
      const item = { id: id.toUpperCase(), text, details: [], line, indent, section, isParallel, isDone };
      items.push(item);
      open.push(item);
    }
  }
  return items;
}

const numberOf = (id: string): number => Number(/\d+/.exec(id)?.[0]);

function dependsOn({ text, details }: Item, { id }: Item): boolean {
  const said = [text, ...details]
    .flatMap((each) => DEPENDS.exec(each)?.[1] ?? [])
    .join(" ")
    .toUpperCase();
  const isWithin = ([, from = "", to = ""]: string[]) => Number(from) <= numberOf(id) && numberOf(id) <= Number(to);
  return (
    (id.startsWith("T") && [...said.matchAll(RANGE)].some(isWithin)) ||
    said.match(/[A-Z]-?\d+(?:\.\d+)?[A-Z]?/g)?.includes(id) === true
  );
}

/** Where tasks have ids, a section with none is a checklist. Any other box with no id is given the next free one. */
function tasksAmong(items: Item[]): Item[] {
  const named = items.filter(({ id }) => id);
  const sections = new Set(named.map(({ section }) => section));
  let last = named.reduce((most, { id }) => Math.max(most, numberOf(id)), 0);
  return items
    .filter(({ section }) => sections.size === 0 || sections.has(section))
    .map((item) => ({ ...item, id: item.id || `T${String(++last).padStart(3, "0")}` }));
}

/** The unticked tasks, as groups in order. The tasks of a group may run side by side. */
export function parseTasks(markdown: string): Task[][] {
  const readings = FORMS.map((form) => itemsIn(markdown, form));
  const tasks = tasksAmong(readings.find((items) => items.some(({ id }) => id)) ?? readings[0] ?? []);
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
  return [...new Set(questions.filter((question) => /[\p{L}\p{N}]/u.test(question) && question !== SAMPLE_QUESTION))];
}
