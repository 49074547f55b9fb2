// The config's `alerts`. Any key or value here may be a secret pasted in by mistake, so no message quotes one.
import * as z from "zod";
import { ALERT_STATES } from "../model/settings.ts";

const NAME = /^[A-Za-z][\w-]{0,31}$/;
const NO_SECRETS = "A token or a URL belongs in the environment: if one stands here, take it out and replace it.";

/** The prefix is the user's consent: a cloned workspace cannot name a variable that was set for something else. */
export const variable = z
  .string()
  .regex(
    /^FOREMAN_ALERT_[A-Z\d_]{1,32}$/,
    `has to name an environment variable that begins with FOREMAN_ALERT_, in capitals. ${NO_SECRETS}`,
  );
const time = z.string().regex(/^(?:[01]\d|2[0-3]):[0-5]\d$/, 'has to be a time of day, such as "07:30".');
const CHAT = "has to be a chat's number, or a channel's name such as \"@night_crew\".";

const choices = {
  states: z
    .array(z.enum(ALERT_STATES))
    .optional()
    .describe("The states that it hears of. Default: waiting, stopped, repeating and quiet."),
  quietHours: z
    .strictObject({ from: time, to: time })
    .refine(({ from, to }) => from !== to, "begins and ends at the same time. Change one, or remove it.")
    .optional()
    .describe("When nothing is sent, in the config's time zone. It may cross midnight."),
  local: z.boolean().optional().describe("Whether it hears of Claude Code and Codex sessions. Default: false."),
  gapSeconds: z.number().min(1).max(86_400).optional().describe("The least time between two messages. Default: 60."),
};

const destination = z.discriminatedUnion("type", [
  z.strictObject({
    type: z.literal("telegram"),
    tokenEnv: variable.describe("The environment variable that holds the bot's token."),
    chatId: z.union([z.int(), z.string().regex(/^(?:-?\d{1,20}|@\w{4,32})$/, CHAT)], CHAT).describe("The chat."),
    ...choices,
  }),
  z.strictObject({
    type: z.enum(["slack", "webhook"]),
    urlEnv: variable.describe("The environment variable that holds the URL."),
    ...choices,
  }),
]);

const written = z
  .strictObject({
    destinations: z.record(z.string().regex(NAME), destination).describe("Where messages go, by name."),
    digest: time.describe("When the daily digest goes out, in the config's time zone."),
    heartbeat: z.strictObject({ urlEnv: variable }).describe("A URL that is fetched each minute while watch runs."),
    lostSightMinutes: z.number().min(0).max(1440).describe("How long no source may be fresh, untold. Default: 5."),
  })
  .partial();

const TYPE_WORDS: Record<string, string> = {
  array: "a list",
  boolean: "true or false",
  number: "a number",
  string: "text",
};

const discreetly: z.core.$ZodErrorMap = (issue) => {
  switch (issue.code) {
    case "unrecognized_keys": {
      const known = Object.keys(Object(Object(issue.inst).shape)).join(", ");
      return `has a key that is not one of: ${known}. ${NO_SECRETS}`;
    }
    case "invalid_type":
      return `has to be ${TYPE_WORDS[issue.expected] ?? "a set of keys and values"}.`;
    case "invalid_value":
      return `has to be one of: ${issue.values.join(", ")}.`;
    case "invalid_union":
      return "has to be one of: telegram, slack, webhook.";
    case "invalid_key":
      return "has a bad name. Use up to 32 letters, digits, - and _, and begin with a letter.";
    case "too_big":
      return `has to be at most ${issue.maximum}.`;
    case "too_small":
      return `has to be at least ${issue.minimum}.`;
    default:
      return undefined;
  }
};

/** A key that is missing has no place in the file, and a bad name must not be quoted: both are their holder's fault. */
function placed({ code, path, message }: z.core.$ZodIssue, root: unknown): { path: PropertyKey[]; message: string } {
  const holder = path.slice(0, -1);
  if (code === "invalid_key") return { path: holder, message };
  if (path.reduce((value, key) => Object(value)[key], root) !== undefined) return { path, message };
  return { path: holder, message: `lacks "${String(path.at(-1))}", which ${message}` };
}

/** Faults are worded here, ahead of the config's own wording, which quotes what it found. */
export const discreet = <T extends z.ZodType>(schema: T) =>
  z.preprocess((value, context) => {
    const issues = schema.safeParse(value, { error: discreetly, jitless: true }).error?.issues ?? [];
    for (const issue of issues) context.addIssue({ code: "custom", ...placed(issue, value) });
    return value;
  }, schema);

export const alertsSchema = discreet(written).describe("The messages that `foreman watch` sends.");
