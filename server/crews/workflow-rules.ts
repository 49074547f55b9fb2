// What a workflow has to hold to, beyond its schema. Pure.
import { posix, win32 } from "node:path";
import { quote, suggest } from "../files/problems.ts";
import { type Crew, type DeclaredBot, nameKey } from "../model/crew.ts";
import { vendorsOf } from "../model/vendors.ts";
import { outOfBounds } from "../spec/bounds.ts";
import type { Phase } from "./workflow-schema.ts";

export interface PhaseFault {
  key: string;
  message: string;
  severity?: "warning";
}

/** As much of a phase as fits the schema. */
type Written = Partial<Phase>;

/** One word in double braces. `${{ … }}` and the like belong to other languages, and stay as they are. */
const PLACEHOLDER = /(?<!\$)\{\{\s*(?:([\p{L}\p{N}_-]+)\s*)?\}\}/gu;
const FILLED = { prompt: ["request", "feature"], artifact: ["feature"], tasks: ["feature"] };
const NEEDS_FILES = ["artifact", "tasks", "verify", "merge", "pull_request", "model"] as const;
const NOT_WITH_TASKS = ["artifact", "approval", "questions", "merge"] as const;
const HOSTED = vendorsOf({ agent: "grok" });

const botsOf = (crews: Crew[]): DeclaredBot[] => crews.flatMap(({ bots }) => bots);
const declaredAs = (name: string, crews: Crew[]) => botsOf(crews).find((bot) => nameKey(bot.name) === nameKey(name));
const meant = (name: string, crews: Crew[], otherwise: string) =>
  suggest(
    name,
    botsOf(crews).map((bot) => bot.name),
    otherwise,
  );

function* placeholderFaults(phase: Written): Generator<PhaseFault> {
  for (const key of ["prompt", "artifact", "tasks"] as const) {
    const known = FILLED[key].map((name) => `{{${name}}}`);
    for (const [written, name = ""] of phase[key]?.matchAll(PLACEHOLDER) ?? []) {
      if (FILLED[key].includes(name.toLowerCase())) continue;
      yield { key, message: `"${key}" has no placeholder ${quote(written)}. Use ${known.join(" or ")}.` };
    }
  }
  const [inCommand] = /\{\{\s*(?:request|feature)\s*\}\}/i.exec(String(phase.verify)) ?? [];
  if (inCommand) yield { key: "verify", message: `Nothing is put into a command. Take ${quote(inCommand)} out.` };
}

function whyNotAPath(written: string): string | undefined {
  if (win32.isAbsolute(written) || /^(?:~|[a-z]:)/i.test(written)) return "is no path within the repository";
  if (/[\\\p{Cc}]/u.test(written)) return "holds a backslash or a control character";
  const steps = written.split("/");
  if (steps.includes("..")) return 'holds "..", and has to stay within the repository';
  if (["", "."].includes(steps.at(-1) ?? "")) return "is a folder";
  if (steps.some((step) => step.toLowerCase() === ".git")) return "is one of git's own files";
  return outOfBounds([posix.normalize(written)], {}, [""])[0]?.why;
}

/** The faults of a phase that hold whoever takes it. `has`: whether a key is written, fit or not. */
export function* shapeFaults(phase: Written, has: (key: string) => boolean, isLast: boolean): Generator<PhaseFault> {
  const isSet = (key: keyof Phase) => has(key) && phase[key] !== false;
  yield* placeholderFaults(phase);
  for (const key of ["artifact", "tasks"] as const) {
    const path = phase[key];
    const why = path && whyNotAPath(path);
    if (why) yield { key, message: `${quote(path)} ${why}. Name a file, as in "specs/{{feature}}/plan.md".` };
  }
  if (isSet("tasks")) {
    for (const key of NOT_WITH_TASKS.filter(isSet))
      yield { key, message: `A phase with "tasks" takes no "${key}". Give that a phase of its own.` };
    if (phase.review === false)
      yield { key: "review", message: 'Each task is a spec entry, which only a checker passes. Take "review" out.' };
  } else {
    if (isSet("artifact") && !has("prompt"))
      yield { key: "artifact", message: 'Nothing would write the artifact. Add a "prompt".' };
    if (isSet("questions") && !has("artifact"))
      yield { key: "questions", message: 'Questions are read from an artifact. Add an "artifact".' };
    if (isSet("merge") && !isSet("review"))
      yield { key: "merge", message: 'Only work that a checker has passed is merged. Add "review: true".' };
    if (isSet("merge") && !isLast)
      yield { key: "merge", message: 'Only the last phase can merge. Move "merge" there.' };
  }
  const deeds = ["prompt", "tasks", "artifact", "verify", "review", "approval", "pull_request", "merge"] as const;
  if (!deeds.some(isSet))
    yield { key: "name", message: 'This phase has nothing to do. Give it a "prompt", "tasks", "verify" or "review".' };
}

function* hostedFaults(phase: Written, name: string, crews: Crew[]): Generator<PhaseFault> {
  const [is, fix] = declaredAs(name, crews)
    ? ["is a hosted bot", "Give the phase to a local member."]
    : ["is no local member of any crew", meant(name, crews, "Declare it, with an `agent`.")];
  const needs = NEEDS_FILES.filter((key) => phase[key]).map((key) => `"${key}"`);
  if (needs.length > 0)
    yield { key: "bot", message: `${quote(name)} ${is}, so it cannot take a phase with ${needs.join(", ")}. ${fix}` };
  else if (!phase.prompt)
    yield { key: "bot", message: `${quote(name)} ${is}, so it cannot take a phase with no "prompt". ${fix}` };
  if (typeof phase.review === "string" && declaredAs(phase.review, crews)?.local)
    yield {
      key: "review",
      message: `${quote(phase.review)} is a local member, which checks a diff, and ${quote(name)} makes none. Name a hosted checker.`,
    };
}

/** The errors that depend on who takes the phase. A name that no crew declares counts as a hosted bot's. */
export function phaseFaults(phase: Written, crews: Crew[]): { key: string; message: string }[] {
  const { bot, review, model } = phase;
  if (bot === undefined) return [];
  const local = declaredAs(bot, crews)?.local;
  const faults = local ? [] : [...hostedFaults(phase, bot, crews)];
  if (typeof review !== "string") return faults;
  const refused = (why: string) => [...faults, { key: "review", message: `${why}. Name another checker.` }];
  if (nameKey(review) === nameKey(bot)) return refused(`${quote(bot)} does the work, and no bot gives its own verdict`);
  // Hosted bots are all of one vendor, and check each other.
  if (!local) return faults;
  const checker = declaredAs(review, crews)?.local;
  const own = vendorsOf({ ...local, model: model ?? local.model });
  const shared = (checker ? vendorsOf(checker) : HOSTED).find((vendor) => own.includes(vendor));
  return shared ? refused(`${quote(review)} and ${quote(bot)} are of the same vendor, ${shared}`) : faults;
}

/** As a file is checked. A name that no crew declares only warns: it may be on the account, or in a crew with errors. */
export function castFaults(phase: Written, crews: Crew[]): PhaseFault[] {
  const strangers = (["bot", "review"] as const).flatMap((key): PhaseFault[] => {
    const name = phase[key];
    if (typeof name !== "string" || declaredAs(name, crews)) return [];
    const hint = meant(name, crews, "Declare it, unless it is a bot on the account.");
    return [{ key, severity: "warning", message: `${quote(name)} is declared in no crew. ${hint}` }];
  });
  const isOwnChecker = typeof phase.review === "string" && nameKey(phase.review) === nameKey(phase.bot ?? "");
  const errors = phaseFaults(phase, crews).filter(({ key }) =>
    key === "review" ? isOwnChecker || strangers.length === 0 : !strangers.some((each) => each.key === key),
  );
  return [...strangers, ...errors];
}
