import { callsOf } from "../activity/calls.ts";
import type { Bot } from "../activity/scene.ts";
import { type Turn, continues, gapBetween, turnsOf } from "../activity/turns.ts";
import { givesWork } from "../activity/waits.ts";
import { type Event, isCard } from "../model/event.ts";
import type { Measures } from "../model/shift.ts";
import { SECOND } from "../model/time.ts";
import type { Indicator } from "./indicator.ts";

function median(values: number[]): number | null {
  const sorted = values.toSorted((a, b) => a - b);
  const low = sorted[Math.ceil(sorted.length / 2) - 1];
  const high = sorted[Math.floor(sorted.length / 2)];
  return low === undefined || high === undefined ? null : Math.round((low + high) * 5) / 10;
}

/** Each request that a person made this shift and the bot took up, with its messages in that chat. */
function tasksOf(bot: Bot): Map<Event, Event[]> {
  const calls = callsOf(bot);
  const turns = turnsOf(bot);
  const tasks = new Map<Event, Event[]>();
  const open = new Map<string, { request: Event; replies: Event[]; turn?: Turn }>();
  for (const event of bot.timeline) {
    const call = event.by === "person" ? calls.get(event) : undefined;
    if (call && (event.at ?? 0) >= bot.scene.from && givesWork(bot, call)) {
      open.set(event.thread, { request: event, replies: [] });
    } else if (call && open.get(event.thread)?.turn) open.delete(event.thread);
    const turn = turns.get(event);
    const task = turn && open.get(turn.chat);
    if (!turn || !task) continue;
    const last = task.turn;
    if (!last || last === turn || last.events.some(isCard) || continues(bot, last, turn)) {
      task.turn = turn;
      task.replies.push(event);
      tasks.set(task.request, task.replies);
    } else open.delete(turn.chat);
  }
  return tasks;
}

export function measureTasks(bot: Bot): Pick<Measures, "stepsPerTask" | "firstResponseSeconds"> {
  const tasks = [...tasksOf(bot)].flatMap(([request, replies]) => {
    const wait = replies[0] ? gapBetween(request, replies[0]) : null;
    return wait === null || wait < 0 ? [] : { steps: replies.length, seconds: wait / SECOND };
  });
  return {
    stepsPerTask: median(tasks.map(({ steps }) => steps)),
    firstResponseSeconds: median(tasks.map(({ seconds }) => seconds)),
  };
}

export const stepsPerTask: Indicator = {
  id: "steps-per-task",
  gives: "a measure",
  firesWhen:
    "Never. It gives two medians over a person's requests this shift: the bot's messages for each, and the time to its first.",
  silentOn: "Pairs with no timestamps; requests with no reply yet.",
  doesNotProve: "effort: a bot can do much in one message",
  whatToDo: "Compare a bot with itself over time, not with other bots.",
};
