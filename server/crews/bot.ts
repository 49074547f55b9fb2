import type * as z from "zod";
import { messageOf, nearest, type Path, quote, suggest } from "../files/problems.ts";
import { MIB } from "../files/text.ts";
import { type DeclaredBot, nameKey, type Routine } from "../model/crew.ts";
import { allowanceWarning } from "./allow.ts";
import { AGENT_VENDORS } from "../model/vendors.ts";
import { type Draft, hasKey, itemsOf, salvage } from "./draft.ts";
import { readInstructions } from "./instructions.ts";
import { parseSchedule } from "./schedule.ts";
import { botSchema, routineSchema } from "./schema.ts";

type Written = Partial<z.infer<typeof botSchema>>;

const MAX_INSTRUCTIONS = 16 * MIB;
const KNOWN_AGENTS = [...AGENT_VENDORS.keys()];

/** A key that was left out is absent, not undefined, so that spreading one object over another keeps what is set. */
function defined<T extends object>(fields: T): T {
  for (const [key, value] of Object.entries(fields)) if (value === undefined) Reflect.deleteProperty(fields, key);
  return fields;
}

function routinesOf(value: unknown, path: Path, draft: Draft): Routine[] {
  const seen = new Set<string>();
  return itemsOf(value, "routines").flatMap((item, index) => {
    const at = (key: string) => [...path, "routines", index, key];
    const { name = "", schedule, prompt = "" } = salvage(routineSchema, item);
    if (name && seen.has(nameKey(name)))
      draft.report(at("name"), `This bot has two routines named ${quote(name)}. Rename one.`);
    seen.add(nameKey(name));
    if (schedule === undefined) return [];
    const parsed = parseSchedule(schedule, draft.timezone);
    if ("error" in parsed) {
      draft.report(at("schedule"), parsed.error);
      return [];
    }
    for (const warning of parsed.warnings) draft.report(at("schedule"), warning, "warning");
    return [{ name, schedule: parsed.schedule, prompt }];
  });
}

function instructionsOf(bot: Written, path: Path, draft: Draft): { text?: string; file?: string } {
  if (bot.instructions_file === undefined) return { text: bot.instructions?.replace(/\r\n?/g, "\n") };
  const at = [...path, "instructions_file"];
  if (bot.instructions !== undefined)
    draft.report(at, 'This bot has both "instructions" and "instructions_file". Keep one.');
  if (draft.bytesRead > MAX_INSTRUCTIONS) return {};
  try {
    const read = readInstructions(draft.root, draft.file, bot.instructions_file);
    if ((draft.bytesRead += Buffer.byteLength(read.text)) > MAX_INSTRUCTIONS)
      draft.report(
        at,
        `The crew's instructions are over the limit of ${MAX_INSTRUCTIONS / MIB} MiB in all. Split the crew.`,
      );
    return read;
  } catch (error) {
    draft.report(at, messageOf(error));
    return {};
  }
}

function localOf(value: unknown, bot: Written, path: Path, draft: Draft): DeclaredBot["local"] {
  if (bot.agent === undefined) {
    for (const key of ["model", "command", "allow"].filter((k) => hasKey(value, k) && !hasKey(value, "agent"))) {
      const what = key === "allow" ? "an allow list" : `a ${key}`;
      draft.report([...path, key], `Only a local member has ${what}. Add "agent", or remove ${quote(key)}.`);
    }
    return undefined;
  }
  const agent = nameKey(bot.agent);
  if (!KNOWN_AGENTS.includes(agent) && !hasKey(value, "command")) {
    const otherwise = `Use one of ${KNOWN_AGENTS.join(", ")}, or add the "command" that starts it.`;
    draft.report([...path, "agent"], `Unknown agent ${quote(bot.agent)}. ${suggest(agent, KNOWN_AGENTS, otherwise)}`);
  }
  if (bot.command?.[0]?.trim() === "")
    draft.report([...path, "command", 0], "A command starts with a program. Name it.");
  for (const [index, entry] of (bot.allow ?? []).entries()) {
    const warning = allowanceWarning(entry);
    if (warning) draft.report([...path, "allow", index], `${quote(entry)} ${warning}`, "warning");
  }
  return defined({ agent, model: bot.model, command: bot.command, allow: bot.allow });
}

/** Any role may be written, but a slip in the one that foreman acts on would leave a crew with no checker. */
function roleOf(bot: Written, path: Path, draft: Draft): string | undefined {
  const role = bot.role && nameKey(bot.role);
  if (role && role !== "checker" && nearest(role, ["checker"])) {
    draft.report([...path, "role"], `The role ${quote(role)} grades no work. Did you mean "checker"?`, "warning");
  }
  return role;
}

/** Checks what the schema cannot, and gives as much of the bot as could be read: nothing if it has no name. */
export function readBot(value: unknown, path: Path, draft: Draft): DeclaredBot | undefined {
  const bot: Written = salvage(botSchema, value);
  const instructions = instructionsOf(bot, path, draft);
  const declared = defined({
    name: bot.name ?? "",
    previously: [bot.previously ?? []].flat(),
    crew: draft.crew,
    position: draft.locate([...path, "name"]),
    profile: defined({
      instructions: instructions.text,
      title: bot.title,
      avatarShape: bot.avatar?.shape,
      avatarColor: bot.avatar?.color,
      notify: bot.notify,
      hidden: bot.hidden,
    }),
    instructionsFile: instructions.file,
    role: roleOf(bot, path, draft),
    budget: bot.agent_budget,
    needsApproval: bot.needs_approval ?? [],
    thresholds: bot.thresholds ?? {},
    ignore: bot.ignore ?? [],
    routines: routinesOf(value, path, draft),
    local: localOf(value, bot, path, draft),
  });
  return declared.name ? declared : undefined;
}
