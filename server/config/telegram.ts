// The config's `telegram`. Any key or value here may be a token pasted in by mistake, so no message quotes one.
import * as z from "zod";
import { discreet, variable } from "./alerts.ts";

/** A name can pass to someone else, and a number cannot. */
const idSchema = (pattern: RegExp, message: string) =>
  z
    .union([z.int(message), z.string()], message)
    .refine((id) => pattern.test(String(id)), message)
    .transform(Number);

const HOW = "`foreman telegram` prints it when you write to the bot.";

export const telegramSchema = discreet(
  z.strictObject({
    tokenEnv: variable.describe("The environment variable that holds the bot's token."),
    chatId: idSchema(/^-?[1-9]\d{0,15}$/, `has to be a chat's number, and not its name. ${HOW}`)
      .optional()
      .describe("The one chat that it speaks and listens in."),
    users: z
      .array(idSchema(/^[1-9]\d{0,15}$/, `has to be a user's number, and not a name. ${HOW}`))
      .optional()
      .describe("The users that it obeys there."),
    repo: z
      .string()
      .trim()
      .min(1)
      .optional()
      .describe("The git repository that /newfeature works on. Default: the workspace's."),
  }),
).describe("The bot of `foreman telegram`.");
