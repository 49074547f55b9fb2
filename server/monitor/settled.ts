// For a command that judges once. Most sessions of a shift are over, and the passing of time changes nothing on their
// cards, so the next process takes those as they are and opens neither the logs nor what was read of them.
import type { Bot } from "../activity/scene.ts";
import { workOf } from "../activity/work.ts";
import type { Agent, Session } from "../model/observation.ts";
import type { Shift } from "../model/shift.ts";
import { MINUTE, iso } from "../model/time.ts";
import { type Judgement, judge, judgementOf, sceneOf } from "../shift/judge.ts";
import { Cache } from "../sources/local/cache.ts";
import { Memo } from "../sources/local/memo.ts";
import { BACKGROUND_SILENCE } from "../sources/local/session.ts";
import type { Recall } from "../sources/local/source.ts";
import type { Monitor } from "./monitor.ts";

/** A judgement holds for any shift that ends after `restsFrom`, and begins between the same two of its moments. */
interface Span {
  restsFrom: number;
  beginsAfter: number;
  beginsBefore: number;
}

type Settled = Span & Judgement & Pick<Session, "agent" | "origin">;

/**
 * The indicators compare a shift's start only with the times of events, and its end only with the deadlines of open
 * work. One that reads the clock in another way has to be allowed for here.
 */
function spanOf(bot: Bot, endsAt: number): Span {
  const { from } = bot.scene;
  let [beginsAfter, beginsBefore] = [0, endsAt];
  const pass = (time: number) => {
    if (time <= from) beginsAfter = Math.max(beginsAfter, time);
    if (time >= from) beginsBefore = Math.min(beginsBefore, time);
  };
  for (const { at, changedAt } of bot.timeline) {
    pass(at ?? 0);
    pass(changedAt ?? 0);
  }
  const isOpen = workOf(bot).some(({ relief }) => !relief);
  // Work that a subagent left open is taken as ended after its silence, so it may look closed now and be open under --now.
  const wait = Math.max(isOpen ? bot.thresholds.stallMinutes * MINUTE : 0, BACKGROUND_SILENCE);
  return { restsFrom: endsAt + wait, beginsAfter, beginsBefore };
}

const holds = ({ restsFrom, beginsAfter, beginsBefore }: Span, from: number, now: number): boolean =>
  now > restsFrom && from > beginsAfter && from < beginsBefore;

/** As `judge(monitor.inputs())`. */
export function judgeOnce(monitor: Monitor): Shift {
  const { workspace, config, locals } = monitor;
  const folders = locals.map(({ kind, folder }) => [kind, folder]);
  const memoOf = <T>(premises: unknown[]) =>
    new Memo<T>(new Cache(workspace.dataDir, "settled"), JSON.stringify(premises));
  const parents = memoOf<string | null>([folders]);
  const settled = memoOf<Settled>([folders, config, workspace.simulated !== undefined]);
  const judged = new Map<Agent, Judgement>();

  const session: Recall["session"] = (stamp, from, now) => {
    const found = settled.get(stamp);
    if (!found || !holds(found, from, now)) return undefined;
    const { agent, origin, card, incidents } = found;
    judged.set(agent, { card, incidents: incidents.map((one) => (one.ended ? one : { ...one, to: iso(now) })) });
    return { agent, origin, thread: { events: [], readAt: null } };
  };
  const inputs = { ...monitor.inputs(undefined, { parents, session }), judged };
  const scene = sceneOf(inputs);
  const shift = judge(inputs, scene);

  for (const { agent, origin, logs } of inputs.observation.sessions ?? []) {
    const bot = scene.bots.get(agent.id);
    if (!logs || bot?.agent !== agent) continue;
    const span = spanOf(bot, logs.endsAt);
    if (holds(span, scene.from, scene.now)) settled.set(logs.stamp, { ...span, agent, origin, ...judgementOf(bot) });
  }
  parents.save();
  settled.save();
  return shift;
}
