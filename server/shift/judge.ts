import { type Bot, type Scene, createScene } from "../activity/scene.ts";
import { INDICATORS } from "../indicators/index.ts";
import type { BoardNote } from "../indicators/indicator.ts";
import type { Binding } from "../model/binding.ts";
import { once } from "../model/collections.ts";
import { type Declared, describeProblem } from "../model/crew.ts";
import type { Agent, Observation } from "../model/observation.ts";
import { NO_RECORDS, type Records } from "../model/records.ts";
import type { Config } from "../model/settings.ts";
import type { Card, Incident, Note, Shift } from "../model/shift.ts";
import { HOUR, iso } from "../model/time.ts";
import { oneLine, plain } from "../text/plain.ts";
import { acknowledged } from "./acks.ts";
import { byUrgency, cardOf } from "./card.ts";
import { checksOf, withCards } from "./checks.ts";
import { evidenceOf } from "./evidence.ts";
import { allSilentNote } from "./notes/all-silent.ts";
import { blindSpotNotes } from "./notes/blind-spots.ts";
import { blockagesIn, rootBlockerNote } from "./notes/root-blocker.ts";
import { stopIgnoredNotes } from "./notes/stop-ignored.ts";

export interface Inputs {
  observation: Observation;
  config: Config;
  declared: Declared;
  bindings?: Binding[];
  records?: Records;
  /** What is wrong with the config or the bindings on disk, and what stands in for them. */
  faults?: string[];
  now: number;
  /** The start of the shift, if not `shiftHours` before now. */
  from?: number;
  isDemo?: boolean;
  /** Sessions that need no judging, and whose threads are left empty. */
  judged?: Map<Agent, Judgement>;
}

/** Of one bot, before any ack. */
export interface Judgement {
  card: Card;
  incidents: Incident[];
}

const LIMITS = [
  "foreman reads transcripts only. It cannot see a bot's screen, its memory, or whether its routines are armed.",
  "No indicator fired means only that: it is no proof of good work.",
  "It counts messages. The account gives no tokens or spend per bot.",
];

function keyOf(from: number, to: number, fixture: boolean): string {
  const minute = (time: number) => `${iso(time).slice(0, 16)}Z`;
  return `${fixture ? "fixture " : ""}${minute(from)}/${minute(to)}`;
}

function incidentsOf(bot: Bot): Incident[] {
  return checksOf(bot).findings.flatMap(({ indicator, state, summary, since, firesAt = since, endedAt }) => {
    if (firesAt === null || endedAt === null || (endedAt ?? Infinity) < bot.scene.from) return [];
    const to = Math.max(firesAt, endedAt ?? bot.now);
    return {
      bot: bot.id,
      name: bot.name,
      indicator,
      state,
      summary,
      from: iso(firesAt),
      to: iso(to),
      ended: endedAt !== undefined,
    };
  });
}

const blockersIn = once(
  (scene: Scene) =>
    new Map(blockagesIn(scene).flatMap(({ root, blocked }) => [...blocked.keys()].map((id) => [id, root.id] as const))),
);

export const judgementOf = once((bot: Bot): Judgement => ({
  card: cardOf(bot, blockersIn(bot.scene).get(bot.id)),
  incidents: incidentsOf(bot),
}));

function toNote(scene: Scene, { indicator, summary, bots = [], events = [] }: BoardNote): Note {
  return {
    indicator,
    summary: oneLine(plain(summary), 600),
    bots: [...new Set(bots)].filter((id) => scene.bots.has(id)),
    evidence: evidenceOf(scene, events),
  };
}

export function sceneOf({
  observation,
  config,
  declared,
  bindings = [],
  records = NO_RECORDS,
  now,
  from = now - config.shiftHours * HOUR,
  isDemo,
}: Inputs): Scene {
  return createScene(observation, { config, crews: declared.crews, records, bindings, from, now, isDemo });
}

/** The shift as of `now`. Pure. */
export function judge(inputs: Inputs, scene = sceneOf(inputs)): Shift {
  const { observation, config, declared, faults = [] } = inputs;
  const { from, now } = scene;
  const { fixture } = observation;
  const judgements = withCards(scene).map((bot) => inputs.judged?.get(bot.agent) ?? judgementOf(bot));
  const notes: BoardNote[] = [
    ...allSilentNote(scene),
    ...stopIgnoredNotes(scene),
    ...blockagesIn(scene).map(rootBlockerNote),
    ...INDICATORS.flatMap(({ id, notes }) => (notes && !config.ignore.includes(id) ? notes(scene) : [])),
    ...declared.problems
      .filter(({ severity }) => severity === "error")
      .map((problem) => ({ indicator: "crew-file" as const, summary: describeProblem(problem) })),
    ...faults.map((summary) => ({ indicator: "config-file" as const, summary })),
    ...scene.records.faults.map(({ kind, summary }) => ({ indicator: kind, summary })),
    ...blindSpotNotes(scene),
  ];
  return {
    version: 1,
    shift: { key: keyOf(from, now, fixture), from: iso(from), to: iso(now), fixture, timezone: config.timezone },
    sources: observation.sources.map((source) => ({ ...source, observedAt: iso(source.observedAt) })),
    cards: judgements
      .map(({ card }) => acknowledged(card, scene.records.acks ?? [], now, config.shiftHours * HOUR))
      .toSorted(byUrgency),
    notes: notes.map((note) => toNote(scene, note)),
    incidents: judgements
      .flatMap(({ incidents }) => incidents)
      .toSorted((a, b) => Number(a.from > b.from) - Number(a.from < b.from)),
    indicators: INDICATORS.map(({ id, firesWhen, silentOn, doesNotProve, whatToDo }) => ({
      id,
      firesWhen,
      silentOn,
      doesNotProve,
      whatToDo,
    })),
    limits: LIMITS,
    usage_is_incomplete: true,
  };
}
