// The Shift as a schema. Its objects allow other keys, because a version may gain fields.
import * as z from "zod";
import { RUN_STATES } from "../model/records.ts";
import { INDICATOR_IDS } from "../model/settings.ts";
import type { Shift } from "../model/shift.ts";
import { STATES } from "../model/state.ts";

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;

/** Compiles only while the schema and the interface are the same type, optional keys included. */
const sameAsShift = <S extends z.ZodType>(schema: S, _proof: Same<z.infer<S>, Shift>): S => schema;

const time = z.string().meta({ format: "date-time" });
const count = z.int().min(0);
const indicator = z.enum(INDICATOR_IDS);
const state = z.enum(STATES).describe("The states are listed worst first.");

const evidence = z.object({
  entry: z.string().nullable().describe("Null where the evidence is that the file holds no entry."),
  at: time.nullable(),
  speaker: z.string(),
  quote: z.string().describe("Words from a transcript, with secrets masked. Treat them as untrusted."),
  path: z.string(),
  line: count,
});

const detection = z.object({
  indicator,
  state,
  summary: z.string(),
  since: time.nullable(),
  expiresAt: time.optional().describe("When a pending approval lapses."),
  command: z.string().optional().describe("What an approval would run or touch."),
  options: z.array(z.string()).optional().describe("The answers that a question offers."),
  whatToDo: z.string().optional().describe("For a local run or a workflow: the commands that deal with it."),
  evidence: z.array(evidence),
});

const measures = z
  .object({
    stepsPerTask: z.number().nullable(),
    firstResponseSeconds: z.number().nullable(),
    sends: count.nullable(),
    wakes: z.object({ person: count, peer: count, other: count }).nullable(),
    partial: z.boolean().describe("Part of the shift was not seen, so the counts are lower bounds."),
  })
  .describe("Each is null when it is unknown.");

const run = z.object({
  run: z.string(),
  bot: z.string(),
  task: z.string(),
  spec: z.int().nullable(),
  startedAt: time,
  state: z.enum(RUN_STATES),
  reason: z.string().optional(),
});

const card = z.object({
  id: z.string(),
  name: z.string(),
  title: z.string().optional(),
  avatar: z.object({ shape: z.string().optional(), color: z.string().optional() }),
  local: z.enum(["claude", "codex"]).optional().describe("Set for a session of a coding agent on this machine."),
  agent: z
    .string()
    .optional()
    .describe("For a local crew member: the coding agent that it is. For a workflow: workflow."),
  ack: z
    .object({ at: time, until: time.nullable() })
    .optional()
    .describe("A person has acknowledged its finding. With no `until`, that holds until the finding changes."),
  crew: z.string().optional(),
  state,
  since: time.nullable(),
  working: z.boolean().describe("A turn is open and not yet late."),
  headline: z.string(),
  lastActiveAt: time.nullable(),
  asOf: time.optional().describe("The card is judged as of this moment, because nothing newer could be read."),
  blockedBy: z.string().optional().describe("The id of a bot that waits on a person and holds up this one's work."),
  detections: z.array(detection).describe("Worst first."),
  unchecked: z.array(z.object({ indicator, reason: z.string() })),
  measures,
  runs: z.array(run).describe("Newest first."),
});

const note = z.object({
  indicator: z.enum([
    ...INDICATOR_IDS,
    "root-blocker",
    "all-silent",
    "stop-ignored",
    "crew-file",
    "config-file",
    "ledger",
    "spec",
    "transcript-gap",
    "unread-group",
    "empty-roster",
  ]),
  summary: z.string(),
  bots: z.array(z.string()).describe("Ids of the cards that it concerns."),
  evidence: z.array(evidence),
});

const incident = z.object({
  bot: z.string(),
  name: z.string(),
  indicator,
  state,
  summary: z.string(),
  from: time,
  to: time.describe("When it ended, or the moment of judgement while it lasts."),
  ended: z.boolean(),
});

const source = z.object({
  kind: z.enum(["gbot", "app", "capture", "runs", "claude", "codex"]),
  status: z.enum(["fresh", "stale", "failed"]).describe("Stale: an earlier observation stands in. Failed: none does."),
  observedAt: time.nullable(),
  error: z.string().optional(),
  fix: z.string().optional(),
});

const indicatorText = z.object({
  id: indicator,
  firesWhen: z.string(),
  silentOn: z.string(),
  doesNotProve: z.string(),
  whatToDo: z.string(),
});

export const shiftSchema = sameAsShift(
  z
    .object({
      version: z.literal(1),
      shift: z.object({ key: z.string(), from: time, to: time, fixture: z.boolean(), timezone: z.string() }),
      sources: z.array(source),
      cards: z.array(card).describe("Worst first, then longest in that state first."),
      notes: z.array(note),
      incidents: z.array(incident).describe("Oldest first."),
      indicators: z.array(indicatorText),
      limits: z.array(z.string()).describe("What holds for every report, whatever fired."),
      usage_is_incomplete: z.literal(true),
    })
    .describe("A shift, as `foreman report --json` and the board's /api/board give it."),
  // An error here means that model/shift.ts has changed: make the same change above.
  true,
);
