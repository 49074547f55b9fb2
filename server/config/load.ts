import { existsSync } from "node:fs";
import { join } from "node:path";
import { ForemanError } from "../errors.ts";
import {
  type Fault,
  listProblems,
  MAX_LISTED,
  messageOf,
  positionsIn,
  readWritten,
  validate,
} from "../files/problems.ts";
import { describeProblem } from "../model/crew.ts";
import { type Config, DEFAULT_THRESHOLDS, type SourceSpec } from "../model/settings.ts";
import { withoutSecrets } from "./hooks.ts";
import { parseJsonc } from "./jsonc.ts";
import { type ConfigFile, configSchema } from "./schema.ts";
import { parseSourceSpec } from "./source-spec.ts";
import { machineTimezone } from "./timezone.ts";

const FILE = "foreman.config.json";

/** Takes the value unchecked, so that a bad source is reported along with the faults of other keys. */
function readSources(value: unknown, root: string): { sources: SourceSpec[]; faults: Fault[] } {
  const listed: unknown = Object(value).sources;
  const sources: SourceSpec[] = [];
  const faults: Fault[] = [];
  for (const [index, text] of (Array.isArray(listed) ? listed : []).entries()) {
    try {
      if (typeof text === "string") sources.push(parseSourceSpec(text, root));
    } catch (error) {
      faults.push({ path: ["sources", index], message: messageOf(error) });
      if (faults.length > MAX_LISTED) break;
    }
  }
  return { sources, faults };
}

function withDefaults(written: ConfigFile, sources?: SourceSpec[]): Config {
  const { $schema: _schema, version: _version, sources: _sources, bots = {}, timezone, ...settings } = written;
  let zone = timezone;
  return {
    ...DEFAULT_THRESHOLDS,
    shiftHours: 24,
    port: 8788,
    ignore: [],
    ...settings,
    bots: Object.fromEntries(Object.entries(bots).map(([bot, own]) => [bot, { thresholds: {}, ignore: [], ...own }])),
    ...(sources && { sources }),
    // Asking for the machine's zone loads Intl's data, so it waits until something needs the answer.
    get timezone() {
      return (zone ??= machineTimezone());
    },
  };
}

/** The workspace's settings, or the defaults outside one. Throws one error that lists every problem. */
export function loadConfig(root: string | undefined): Config {
  if (root === undefined || !existsSync(join(root, FILE))) return withDefaults({});
  const text = readWritten(join(root, FILE));
  const json = parseJsonc(text);
  const { data, faults } = validate(configSchema, json.value === undefined ? {} : json.value);
  const listed = readSources(json.value, root);
  const shown = [...faults.slice(0, MAX_LISTED + 1).map(withoutSecrets), ...listed.faults];
  const marks = [...json.marks, ...shown.map((fault) => json.mark(fault))];
  if (data && marks.length === 0) return withDefaults(data, data.sources && listed.sources);

  const at = positionsIn(FILE, text);
  const problems = listProblems(marks.map(({ offset, message }) => ({ ...at(offset), severity: "error", message })));
  throw new ForemanError(
    problems.map(describeProblem).join("\n"),
    `Correct ${join(root, FILE)}. Every key is optional; docs/config.md lists them.`,
  );
}
