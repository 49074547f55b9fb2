import * as z from "zod";
import { INDICATOR_IDS } from "../model/settings.ts";
import { alertsSchema } from "./alerts.ts";
import { beadsSchema } from "./beads.ts";
import { hooksSchema } from "./hooks.ts";
import { telegramSchema } from "./telegram.ts";
import { timezoneFault } from "./timezone.ts";
import { workersSchema } from "./workers.ts";

const YEAR_HOURS = 366 * 24;
const minutes = z
  .number()
  .positive()
  .max(YEAR_HOURS * 60);

export const portSchema = z.int().min(0).max(65_535);

export const versionSchema = z
  .int()
  .min(1)
  .max(1, "is later than 1, the one that this foreman reads. Update foreman.")
  .describe("The version of this file's format.");

export const timezoneSchema = z
  .string()
  .trim()
  .superRefine((name, context) => {
    const message = timezoneFault(name);
    if (message) context.addIssue({ code: "custom", message });
  });

export const ignoreSchema = z
  .array(z.enum(INDICATOR_IDS))
  .describe("Indicators to turn off. A card lists them as unchecked.");

export const thresholdsSchema = z
  .strictObject({
    stallMinutes: minutes.describe("Minutes that a request or an open turn may go with nothing after it."),
    silentHours: z.number().positive().max(YEAR_HOURS).describe("Hours without activity before a bot went quiet."),
    loopSimilarity: z.number().positive().max(1).describe("How alike messages are, up to 1, to count as repeats."),
    pingPongMessages: z.int().min(2).describe("Messages that two bots may trade with no person between."),
    handoffMinutes: minutes.describe("Minutes that a bot has to stir after work is handed to it."),
    routineGraceMinutes: z
      .number()
      .min(0)
      .max(YEAR_HOURS * 60)
      .describe("Minutes that a routine may run late."),
  })
  .partial()
  .describe("Thresholds for this bot alone.");

const ingressSchema = z
  .strictObject({
    port: portSchema.describe("The port of `foreman ingress`. With 0, any free one."),
    maxBodyKiB: z
      .int()
      .min(1)
      .max(25 * 1024)
      .describe("The largest body that a delivery may have."),
    perMinute: z.int().min(1).max(6000).describe("Deliveries that each hook takes in any one minute."),
    keepMiB: z.int().min(1).max(10_240).describe("Room for the bodies of each hook's verified deliveries."),
  })
  .partial()
  .describe("The port and limits of `foreman ingress`.");

/** `foreman.config.json` as it is written. */
export const configSchema = z
  .strictObject({
    $schema: z.string().describe("The JSON Schema that an editor checks this file against."),
    version: versionSchema,
    ...thresholdsSchema.shape,
    shiftHours: z
      .number()
      .positive()
      .max(24 * 31)
      .describe("How many hours back a shift reaches."),
    port: portSchema.describe("The board's port on 127.0.0.1. With 0, any free one."),
    timezone: timezoneSchema.describe("The account's time zone, such as Europe/Berlin. Default: this machine's."),
    accountCap: z.int().min(1).describe("The most bots and groups that the account holds, if it has a cap."),
    ignore: ignoreSchema,
    bots: z
      .record(z.string(), z.strictObject({ thresholds: thresholdsSchema, ignore: ignoreSchema }).partial())
      .describe("Tuning by bot name or id, for bots that no crew declares."),
    sources: z
      .array(z.string())
      .min(1)
      .describe("What to read, each as KIND[:PATH], in place of the sources that foreman finds by itself."),
    localSessions: z.boolean().describe("Whether Claude Code and Codex sessions get cards. Default: true."),
    alerts: alertsSchema,
    telegram: telegramSchema,
    hooks: hooksSchema,
    ingress: ingressSchema,
    workers: workersSchema,
    beads: beadsSchema,
  })
  .partial()
  .describe("Settings of a foreman workspace.");

export type ConfigFile = z.infer<typeof configSchema>;
