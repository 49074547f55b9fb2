// Runs in which a bot says or does the same thing over again.
import { once } from "../model/collections.ts";
import { type Event, isCard, isMessage } from "../model/event.ts";
import { MINUTE } from "../model/time.ts";
import { type Compared, alike, isPass, reportsFailure } from "../wording/index.ts";
import { isFromPerson, peersOf } from "./calls.ts";
import type { Bot } from "./scene.ts";
import { countWhile } from "./search.ts";
import { chatOf, gapBetween, isOwn, turnsOf } from "./turns.ts";

export interface Run {
  /** 1 for one thing repeated, 2 for two things in turn. */
  period: number;
  /** The first event of each repeat. */
  events: Event[];
  /** What broke it. */
  endedBy?: Event;
}

/** A message, a whole turn or a tool call; or something that breaks any run. */
interface Step extends Compared {
  event: Event;
  breaks: boolean;
}

/** Repeats this far apart are a routine's, unless they report a failure. */
const ROUTINE_GAP = 30 * MINUTE;
const REPEATS = 3;

/** What a file or a chart holds cannot be seen, so with no words beside it nothing shows that it is the same. */
function stepOf(event: Event, bubbles: Event[]): Step {
  const wordless = bubbles.every(({ kind }) => kind === "attachment");
  return { event, breaks: false, text: wordless ? "" : bubbles.map(({ text }) => text).join("\n") };
}

/** A reply that still streams, an error that is being tried past, or a remark between tool calls. */
const isUnderWay = (event: Event) => event.midTurn === true || (event.status === "open" && !isCard(event));

function stepsOf(bot: Bot): Step[][] {
  const turns = turnsOf(bot);
  const messages: Step[] = [];
  const wholeTurns: Step[] = [];
  const tools: Step[] = [];
  for (const event of bot.timeline) {
    const own = isOwn(bot, event);
    if (own ? isCard(event) && event.status === "answered" : isFromPerson(bot, event)) {
      for (const steps of [messages, wholeTurns, tools]) steps.push({ event, breaks: true, text: "" });
    } else if (event.kind === "end") {
      tools.push({ event, breaks: true, text: "" });
    } else if (own && event.kind === "tool") {
      if (event.status !== "open") tools.push({ event, breaks: false, text: event.text });
    } else if (own && !isUnderWay(event) && !isPass(event.text)) {
      const step = stepOf(event, [event]);
      messages.push(step);
      const turn = turns.get(event);
      if (turn?.first === event) wholeTurns.push(turn.last === event ? step : stepOf(event, turn.events));
    }
  }
  return wholeTurns.length < messages.length ? [messages, wholeTurns, tools] : [messages, tools];
}

const failed = ({ event, text }: Step) => event.status === "failed" || reportsFailure(text);

/** Whether a step could repeat the one `period` before it, whatever their words. */
function mayRepeat(steps: Step[], index: number, period: number): boolean {
  const earlier = steps[index - period];
  const later = steps[index];
  if (!earlier?.text || !later?.text) return false;
  for (let between = index - period; between <= index; between++) if (steps[between]?.breaks) return false;
  return chatOf(earlier.event) === chatOf(later.event);
}

function repeats(bot: Bot, steps: Step[], index: number, period: number): boolean {
  const earlier = steps[index - period];
  const later = steps[index];
  if (!earlier || !later || !mayRepeat(steps, index, period)) return false;
  const same =
    later.event.kind === "tool"
      ? earlier.text === later.text &&
        earlier.event.status === later.event.status &&
        earlier.event.digest === later.event.digest
      : alike(earlier, later, bot.thresholds.loopSimilarity);
  if (!same || peersOf(bot, earlier.event).join() !== peersOf(bot, later.event).join()) return false;
  const isSoon = (gapBetween(earlier.event, later.event) ?? 0) < ROUTINE_GAP;
  return isSoon || steps.slice(index - period, index + 1).some(failed);
}

/**
 * A step that rules out a run which ends at `end`, if there is one. Words are compared last, and the earliest first:
 * that rules out the most.
 */
function obstacle(bot: Bot, steps: Step[], end: number, period: number): number | undefined {
  const first = end - (REPEATS - 1) * period + 1;
  for (let index = first; index <= end; index++) if (!mayRepeat(steps, index, period)) return index;
  for (let index = first; index <= end; index++) if (!repeats(bot, steps, index, period)) return index;
  return undefined;
}

/** Walks back from the latest step, and no further than the run that the shift began in. */
function runsIn(bot: Bot, steps: Step[], period: number): Run[] {
  const runs: Run[] = [];
  for (let end = steps.length - 1; end >= REPEATS * period - 1;) {
    const endedBy = steps[end + 1]?.event;
    if (endedBy && (endedBy.at ?? 0) < bot.scene.from) break;
    let start = obstacle(bot, steps, end, period);
    if (start === undefined) {
      start = end - (REPEATS - 1) * period;
      while (repeats(bot, steps, start, period)) start--;
      runs.push({ period, events: steps.slice(start - period + 1, end + 1).map(({ event }) => event), endedBy });
    }
    end = start - 1;
  }
  return runs;
}

/** The run that lasts, and those that ended this shift. Each event is in one run at most. */
export const runsOf = once((bot: Bot): Run[] => {
  const taken = new Set<Event>();
  const messages = bot.activity.filter(isMessage);
  return stepsOf(bot)
    .flatMap((steps) => [...runsIn(bot, steps, 1), ...runsIn(bot, steps, 2)])
    .filter(({ events }) => {
      if (events.some((event) => taken.has(event))) return false;
      for (const event of events) taken.add(event);
      return true;
    })
    .map((run) => {
      const last = run.events.at(-1);
      if (last?.kind !== "tool") return run;
      // A message after the last call ends a run of tool calls too.
      const spoke = messages[countWhile(messages, (event) => (gapBetween(last, event) ?? 0) <= 0)];
      const spokeFirst = spoke && (!run.endedBy || (gapBetween(spoke, run.endedBy) ?? 0) > 0);
      return spokeFirst ? { ...run, endedBy: spoke } : run;
    });
});

/** The events by which a run had become a loop, or went on as one. */
export const repeatsOf = once(
  (bot: Bot) => new Set(runsOf(bot).flatMap(({ period, events }) => events.slice(REPEATS * period - 1))),
);
