// The workflows of a workspace: those in crews/workflows, and the one that comes with foreman.
import { readdirSync } from "node:fs";
import { join, parse } from "node:path";
import { fileURLToPath } from "node:url";
import { codeOf, refuse } from "../errors.ts";
import { type Path, listProblems, quote, readWritten, suggest } from "../files/problems.ts";
import { groupBy } from "../model/collections.ts";
import { type Crew, type Problem, describeProblem, nameKey } from "../model/crew.ts";
import { unreadable } from "./crew-file.ts";
import { hasKey, itemsOf, salvage } from "./draft.ts";
import { isCrewFile } from "./load.ts";
import { castFaults, shapeFaults } from "./workflow-rules.ts";
import { type Definition, nameSchema, phaseSchema, workflowSchema } from "./workflow-schema.ts";
import { parseYamlFile } from "./yaml-file.ts";

export { phaseFaults } from "./workflow-rules.ts";

const WORKFLOWS = "crews/workflows";
const BUNDLED = "feature";
/** The package's folder, from dist/ or from this source file. */
const PACKAGE = fileURLToPath(new URL(import.meta.url.endsWith(".ts") ? "../.." : "..", import.meta.url));

/** A placeholder with no quotes, where YAML reads its braces: at the start of a value, or within `{ … }`. */
const BARE_PLACEHOLDER = /:\s+\{\{\s*\w+\s*\}\}|[{,]\s*\w+:\s[^"'{}]{0,500}\{\{\s*\w+\s*\}\}/;
const QUOTE_IT = 'YAML reads these braces as its own. Put the whole value in quotes, as in "{{request}}".';

interface WorkflowFile {
  name: string;
  /** Unset when the file has an error. */
  definition?: Definition;
  problems: Problem[];
}

const isError = ({ severity }: Problem) => severity === "error";
const nameOf = (file: string) => parse(file).name.trim().normalize("NFC");

function parseWorkflow(file: string, text: string, crews: Crew[]): WorkflowFile {
  const name = nameOf(file);
  const yaml = parseYamlFile(file, text, workflowSchema);
  const { value, problems } = yaml;
  if (value === undefined) {
    const lines = text.split("\n");
    const isBare = ({ line }: Problem) => BARE_PLACEHOLDER.test(lines[line - 1] ?? "");
    return { name, problems: problems.map((each) => (isBare(each) ? { ...each, message: QUOTE_IT } : each)) };
  }
  const report = (path: Path, message: string, severity: Problem["severity"] = "error") =>
    problems.push({ ...yaml.locate(path), severity, message });

  const { name: stated = name } = salvage(workflowSchema.pick({ name: true }), value);
  const unfit = nameSchema.safeParse(name).error?.issues[0]?.message;
  if (unfit) report([], `A workflow is named after its file, and that name ${unfit} Rename the file.`);
  else if (nameKey(stated) !== nameKey(name))
    report(["name"], `A workflow is named after its file, here ${quote(name)}. Take "name" out, or rename the file.`);

  const written = itemsOf(value, "phases");
  const seen = new Set<string>();
  for (const [index, item] of written.entries()) {
    if (typeof item !== "object" || item === null || Array.isArray(item)) continue;
    const phase = salvage(phaseSchema, item);
    if (phase.name && seen.has(nameKey(phase.name)))
      report(["phases", index, "name"], `There is already a phase named ${quote(phase.name)}. Rename one.`);
    seen.add(nameKey(phase.name ?? ""));
    const shape = shapeFaults(phase, (key) => hasKey(item, key), index === written.length - 1);
    for (const { key, message, severity } of [...shape, ...castFaults(phase, crews)])
      report(["phases", index, key], message, severity);
  }
  if (problems.some(isError)) return { name, problems };
  const { description, phases } = workflowSchema.parse(value);
  return { name, problems, definition: { name, file, description, phases } };
}

function readWorkflow(root: string, file: string, crews: Crew[]): WorkflowFile {
  try {
    const read = parseWorkflow(file, readWritten(join(root, file)), crews);
    return { ...read, problems: listProblems(read.problems) };
  } catch (error) {
    return { name: nameOf(file), problems: [unreadable(file, error)] };
  }
}

/** The workspace's own workflow files, relative to it, in the order of their names. */
export function workflowFiles(root: string): { files: string[]; problems: Problem[] } {
  try {
    const entries = readdirSync(join(root, WORKFLOWS), { withFileTypes: true });
    const names = entries.filter((entry) => !entry.isDirectory() && isCrewFile(entry.name)).map(({ name }) => name);
    return { files: names.sort().map((name) => `${WORKFLOWS}/${name}`), problems: [] };
  } catch (error) {
    return { files: [], problems: codeOf(error) === "ENOENT" ? [] : [unreadable(WORKFLOWS, error)] };
  }
}

/** Two files of one name are both refused, since neither is more likely the one meant. */
function readAll(root: string, files: string[], crews: Crew[]): WorkflowFile[] {
  const byName = groupBy(files, (file) => nameKey(nameOf(file)));
  const all = files.map((file): WorkflowFile => {
    const read = readWorkflow(root, file, crews);
    const twin = byName.get(nameKey(read.name))?.find((other) => other !== file);
    if (!twin) return read;
    const message = `${quote(twin)} declares a workflow of the same name. Rename one.`;
    return { name: read.name, problems: [{ file, line: 1, column: 1, severity: "error", message }, ...read.problems] };
  });
  if (all.some(({ name }) => nameKey(name) === BUNDLED)) return all;
  const { definition, ...bundled } = readWorkflow(PACKAGE, `${WORKFLOWS}/${BUNDLED}.yaml`, crews);
  return [...all, { ...bundled, definition: definition && { ...definition, file: undefined } }];
}

/** Every workflow, and every problem with them. Bad content and unreadable files never throw. */
export function loadWorkflows(root: string, crews: Crew[]): { workflows: Definition[]; problems: Problem[] } {
  const { files, problems } = workflowFiles(root);
  const all = readAll(root, files, crews);
  return {
    workflows: all.flatMap(({ definition }) => definition ?? []),
    problems: [...problems, ...all.flatMap((each) => each.problems)],
  };
}

/** Errors in other workflows' files do not stop it. */
export function definitionOf(root: string, crews: Crew[], name: string): Definition {
  const { files, problems } = workflowFiles(root);
  if (problems.length > 0) throw refuse(`${WORKFLOWS} cannot be read`, problems.map(describeProblem));
  const all = readAll(root, files, crews);
  const found = all.find((each) => nameKey(each.name) === nameKey(name));
  if (found?.definition) return found.definition;
  if (found)
    throw refuse(`the workflow ${quote(found.name)} has errors`, found.problems.filter(isError).map(describeProblem));
  const names = all.map((each) => each.name).filter((each) => nameSchema.safeParse(each).success);
  throw refuse(`there is no workflow named ${quote(name)}`, [], suggest(name, names));
}
