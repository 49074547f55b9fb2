import * as z from "zod";
import { ignoreSchema, thresholdsSchema, timezoneSchema, versionSchema } from "../config/schema.ts";

// oxfmt-ignore
const SHAPES = [
  "blob", "pebble", "bean", "egg", "squircle", "tablet", "capsule", "cylinder", "hex",
  "gem", "crystal", "wedge", "shield", "dome", "arch", "cloud", "teardrop", "leaf",
];
const COLORS = ["black", "brown", "red", "orange", "yellow", "green", "cyan", "blue", "violet", "magenta", "gray"];

const line = z
  .string()
  .trim()
  .max(200, "has to be at most 200 characters long.")
  .refine((text) => !/[\p{Cc}\p{Zl}\p{Zp}]/u.test(text), "has to be one line, with no control characters.");
const name = line.min(1);
/** One that stood for several would match no grant's scope, and so hold none of them. */
const scope = name.refine((text) => !/[,，、；]|; /.test(text), "has to be one scope. Write several as [one, two].");
const previously = z.union([name, z.array(name)]).describe("The name or names that it was declared under before.");

export const routineSchema = z.strictObject({
  name: name.describe("The routine's name, unique for its bot."),
  schedule: z.string().trim().describe('Five cron fields, an alias such as "@daily", or "@every 30m". Quote it.'),
  prompt: z.string().trim().min(1).describe("What the bot is asked at each run."),
});

export const botSchema = z.strictObject({
  name: name.describe("The bot's name, unique across all crews whatever its letter case."),
  previously: previously.optional(),
  instructions: z.string().trim().optional().describe("The bot's standing instructions."),
  instructions_file: z.string().trim().min(1).optional().describe("A file of instructions, relative to this file."),
  title: line.optional().describe("The title shown beside its name."),
  avatar: z
    .strictObject({ shape: z.enum(SHAPES), color: z.enum(COLORS) })
    .partial()
    .optional()
    .describe("Its avatar in the app."),
  notify: z.boolean().optional().describe("Whether the app notifies you of its updates."),
  hidden: z.boolean().optional().describe("Whether the app's sidebar hides it."),
  role: name.optional().describe('Its part in the crew. A "checker" grades the work of others.'),
  agent_budget: z.int().min(1).optional().describe("Messages a shift."),
  needs_approval: z.array(scope).optional().describe("Scopes that a person decides."),
  thresholds: thresholdsSchema.optional(),
  ignore: ignoreSchema.optional(),
  routines: z.array(routineSchema).optional().describe("What it does on a schedule."),
  agent: name
    .optional()
    .describe("Makes it a local member: codex, opencode, claude, grok, or any name with a command."),
  model: name.optional().describe("The model of a local member."),
  command: z.array(z.string()).min(1).optional().describe("The program and arguments of a local member's ACP agent."),
  allow: z
    .array(z.string().trim().min(1))
    .optional()
    .describe('The commands that a local member may run unasked, word for word. A final " *" admits any arguments.'),
});

export const groupSchema = z.strictObject({
  name: name.describe("The group's name, unique across all crews."),
  members: z.array(name).min(1).describe("Hosted bots of this crew or another, by name."),
  previously: previously.optional(),
});

/** `crews/<name>.yaml` as it is written. */
export const crewSchema = z
  .strictObject({
    $schema: z.string().optional().describe("The JSON Schema that an editor checks this file against."),
    version: versionSchema.optional(),
    name: name.optional().describe("The crew's name. Default: the file's."),
    timezone: timezoneSchema.optional().describe("The zone of its schedules. Default: the config's."),
    bots: z.array(botSchema).describe("Its members."),
    groups: z.array(groupSchema).optional().describe("Its groups. Default: one of its two to six hosted members."),
  })
  .describe("A crew of bots, as foreman declares it.");
