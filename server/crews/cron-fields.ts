import { quote } from "../files/problems.ts";

interface Field {
  label: string;
  min: number;
  max: number;
  names?: string[];
}

const FIELDS: Field[] = [
  { label: "minute", min: 0, max: 59 },
  { label: "hour", min: 0, max: 23 },
  { label: "day of the month", min: 1, max: 31 },
  { label: "month", min: 1, max: 12, names: "jan feb mar apr may jun jul aug sep oct nov dec".split(" ") },
  { label: "weekday", min: 0, max: 7, names: "sun mon tue wed thu fri sat".split(" ") },
];

const ITEM = /^(?:\*|(?<from>\d+|[a-z]{3})(?:-(?<to>\d+|[a-z]{3}))?)(?:\/(?<step>\d+))?$/;

function numberOf(word: string, { names = [], min }: Field): number {
  return names.includes(word) ? names.indexOf(word) + min : Number(word);
}

/** One item of a field's list, in numbers. croner's own extensions (L, W, #, ?, +) are no part of Grok Bot's grammar. */
function readItem(item: string, field: Field): string | { error: string } {
  const { label, min, max, names } = field;
  const refuse = (why: string) => ({ error: `The ${label} ${quote(item)} ${why}` });
  const parts = ITEM.exec(item)?.groups;
  if (!parts) return refuse(`cannot be read. Use ${names ? "three-letter names, " : ""}numbers and * , - / only.`);

  const step = parts.step === undefined ? "" : `/${Number(parts.step)}`;
  const span = names?.length ?? max - min + 1;
  if (step && (Number(parts.step) < 1 || Number(parts.step) > span)) {
    return refuse(`needs a step from 1 to ${span}. For another interval, use the form "@every 90m".`);
  }
  if (parts.from === undefined) return `*${step}`;

  const from = numberOf(parts.from, field);
  const to = parts.to === "sun" && from > 0 && names?.includes("sun") ? 7 : numberOf(parts.to ?? parts.from, field);
  if (!(from >= min && from <= max && to >= min && to <= max)) {
    return refuse(`is out of range. Use ${min} to ${max}${names ? `, or ${names[0]} to ${names.at(-1)}` : ""}.`);
  }
  if (from > to) return refuse(`runs backwards. Write it as two ranges: ${from}-${max},${min}-${to}.`);
  if (parts.to !== undefined) return `${from}-${to}${step}`;
  return step ? refuse(`has a step but no range. Write ${from}-${max}${step}.`) : String(from);
}

/** The five fields of a lower-case cron pattern, with names turned to numbers, or what is wrong with them. */
export function readFields(pattern: string): string[] | { error: string } {
  const words = pattern.split(/\s+/);
  if (words.length !== FIELDS.length) {
    return {
      error: `A schedule has five fields (minute, hour, day, month, weekday), and ${quote(pattern)} has ${words.length}. Write "0 9 * * *" for 09:00 each day, or use "@daily" or "@every 30m".`,
    };
  }
  const fields = FIELDS.map((field, i) => (words[i] ?? "").split(",").map((item) => readItem(item, field)));
  const errors = fields.flat().filter((item) => typeof item !== "string");
  if (errors.length > 0) return { error: errors.map(({ error }) => error).join(" ") };
  return fields.map((items) => items.filter((item) => typeof item === "string").join(","));
}
