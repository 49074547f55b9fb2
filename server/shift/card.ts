import { blindness, isPartial } from "../activity/coverage.ts";
import type { Bot, Scene } from "../activity/scene.ts";
import { sendsOf } from "../activity/turns.ts";
import { countWakes } from "../activity/wakes.ts";
import type { Finding } from "../indicators/indicator.ts";
import { isWorking } from "../indicators/stall.ts";
import { measureTasks } from "../indicators/steps-per-task.ts";
import { groupBy, once } from "../model/collections.ts";
import type { Event } from "../model/event.ts";
import type { Card, Detection, Evidence, Measures } from "../model/shift.ts";
import { type State, rankOf } from "../model/state.ts";
import { iso } from "../model/time.ts";
import { clip, oneLine, plain } from "../text/plain.ts";
import { adviceOf } from "./advice.ts";
import { type Checks, checksOf, firing } from "./checks.ts";
import { evidenceOf } from "./evidence.ts";

const MAX_COMMAND = 3000;
const MAX_OPTIONS = 12;
const NOT_MEASURED = { stepsPerTask: null, firstResponseSeconds: null };

const shown = (text: string | undefined) => (text ? oneLine(plain(text), 200) : undefined);

/** Worst first, then longest in that state first. An unknown age comes after the known ones. */
export function byUrgency(a: { state: State; since: string | null }, b: typeof a): number {
  const [first, second] = [a.since ?? "~", b.since ?? "~"];
  return rankOf(a.state) - rankOf(b.state) || Number(first > second) - Number(first < second);
}

/** What fires for a bot, in the order of its card. */
export function ranked(bot: Bot): Checks["findings"] {
  const urgency = ({ state, since }: Finding) => ({ state, since: iso(since) });
  return firing(bot).toSorted((a, b) => byUrgency(urgency(a), urgency(b)));
}

const askedFor = (card: Event | undefined): Pick<Detection, "command" | "options"> => ({
  command: card?.command && clip(card.command, MAX_COMMAND),
  options: card?.options?.slice(0, MAX_OPTIONS).map((option) => oneLine(option, 120)),
});

function detectionsOf(bot: Bot): Detection[] {
  const { path } = bot.thread;
  const emptyFile: Evidence[] = path ? [{ entry: null, at: null, speaker: bot.name, quote: "", path, line: 1 }] : [];
  return ranked(bot).map(({ indicator, state, summary, since, expiresAt, events, focus, advice }) => ({
    indicator,
    state,
    summary,
    since: iso(since),
    expiresAt: expiresAt === undefined ? undefined : iso(expiresAt),
    ...(state === "waiting" && askedFor(events[0])),
    whatToDo: adviceOf(indicator, { events, advice }, bot.scene.isDemo),
    evidence: events.length > 0 ? evidenceOf(bot.scene, events, focus) : emptyFile,
  }));
}

function measuresOf(bot: Bot): Measures {
  if (bot.agent.workflow) return { ...NOT_MEASURED, sends: null, wakes: null, partial: false };
  const unseen = bot.thread.path === undefined || bot.now < bot.scene.from;
  const tasks = unseen || bot.ignore.has("steps-per-task") ? NOT_MEASURED : measureTasks(bot);
  if (unseen || blindness(bot)) return { ...tasks, sends: null, wakes: null, partial: true };
  return { ...tasks, sends: sendsOf(bot).length, wakes: countWakes(bot), partial: isPartial(bot) };
}

const runsByBot = once(({ records }: Scene) => groupBy(records.runs.toReversed(), ({ bot }) => bot));

function runsOf({ id, agent, scene }: Bot): Card["runs"] {
  if (agent.member) return agent.member.runs;
  const unsettled = new Set(["sending", "uncertain", "checking"]);
  return (runsByBot(scene).get(id) ?? []).filter(
    ({ startedAt, state }) => Date.parse(startedAt) >= scene.from || unsettled.has(state),
  );
}

function headlineOf(bot: Bot, doubt: string | undefined): string {
  const { fix } = bot.thread;
  if (doubt) return oneLine(plain(`${doubt.charAt(0).toUpperCase()}${doubt.slice(1)}${fix ? `. ${fix}` : ""}`), 400);
  const last = bot.activity.findLast(({ kind }) => kind !== "end");
  return last ? oneLine(last.text) : "It has not spoken yet";
}

export function cardOf(bot: Bot, blockedBy: string | undefined): Card {
  const { unchecked, doubt } = checksOf(bot);
  const detections = detectionsOf(bot);
  const [worst] = detections;
  const { profile } = bot.agent;
  return {
    id: bot.id,
    name: bot.name,
    title: shown(profile.title),
    avatar: { shape: shown(profile.avatarShape), color: shown(profile.avatarColor) },
    local: bot.agent.local,
    agent: shown(bot.agent.member?.agent),
    crew: shown(bot.declared?.crew),
    state: worst?.state ?? (doubt ? "unknown" : "clear"),
    since: worst?.since ?? null,
    working: !blindness(bot) && !bot.thread.problem && isWorking(bot),
    headline: worst?.summary ?? headlineOf(bot, doubt),
    lastActiveAt: iso(bot.activity.at(-1)?.at ?? null),
    asOf: bot.now < bot.scene.now ? iso(bot.now) : undefined,
    blockedBy,
    detections,
    unchecked,
    measures: measuresOf(bot),
    runs: runsOf(bot),
  };
}
