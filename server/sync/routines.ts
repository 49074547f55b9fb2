// Routines. gbot has no command for them, so foreman can only say what to ask for, and read what transcripts show.
import { describeSchedule } from "../crews/schedule-words.ts";
import { type DeclaredBot, type Routine, nameKey } from "../model/crew.ts";
import type { Thread } from "../model/observation.ts";
import { iso } from "../model/time.ts";
import { plain } from "../text/plain.ts";

export interface RoutineView {
  bot: string;
  name: string;
  schedule: string;
  words: string;
  /** Computed from the schedule, not read from the account. Null for an interval, which has no known start. */
  computedNextRun: string | null;
  /** What to send to the bot to arm it. */
  sentence: string;
}

export interface Finding {
  /** A word that a script can match. */
  finding: string;
  summary: string;
  /** A file and line. */
  evidence?: string;
}

const STOPPED = /^(?:disabled?|paused?|deleted?|removed?)$/i;

/** A bot asked for "morning-report" may well call it "Morning report". */
const routineKey = (name: string) => nameKey(name).replace(/[\s_-]+/g, " ");

export function routineView(bot: DeclaredBot, { name, schedule, prompt }: Routine, now: number): RoutineView {
  const words = describeSchedule(schedule);
  const when = `${words.charAt(0).toLowerCase()}${words.slice(1)}`;
  return {
    bot: plain(bot.name),
    name: plain(name),
    schedule: schedule.text,
    words,
    computedNextRun: iso(schedule.next(now)),
    sentence: plain(
      `Set up a routine named "${name}", in place of any of that name, that runs ${when}, which is "${schedule.text}". Each time: ${prompt}`,
    ),
  };
}

/** Routines whose latest change in the bot's thread was to pause or delete them. */
export function stoppedRoutines(bot: DeclaredBot, thread: Thread | undefined): Finding[] {
  const changes = thread?.events.flatMap((event) => (event.routine ? { event, ...event.routine } : [])) ?? [];
  const declared = new Set(bot.routines.map(({ name }) => routineKey(name)));
  const latest = new Map(changes.map((change) => [routineKey(change.name), change]));
  return [...latest]
    .filter(([, { action }]) => STOPPED.test(action))
    .map(([key, { event, name, action }]) => ({
      finding: "routine-stopped",
      summary: plain(
        `${bot.name}'s routine "${name}" was ${/^(?:delet|remov)/i.test(action) ? "deleted" : "paused"}${event.at === null ? "" : ` at ${iso(event.at)}`}, ${declared.has(key) ? "though it is declared" : "and no routine of that name is declared"}.`,
      ),
      evidence: `${event.path}:${event.line}`,
    }));
}
