import { duration } from "../model/time.ts";
import type { Basis } from "../shift/basis.ts";
import type { BotStatus, CrewStatus } from "../sync/crew-status.ts";
import type { RoutineView } from "../sync/routines.ts";
import { createClock } from "../text/clock.ts";
import { shortName } from "../text/digest.ts";
import { basisLines } from "./basis.ts";
import { type Pen, blocks, findingBullets, prose, titled } from "./parts.ts";
import { type Item, sections } from "./sections.ts";

/** In fewer columns, routines go below their bot. */
const WIDE = 100;
const BOT_HEADS = ["Bot", "Account", "Last seen"];
const ROUTINE_HEADS = ["Next run", "Routine"];

function presence({ live, local }: BotStatus, { stale }: Basis, { style }: Pen): string {
  if (local) return "local";
  if (live) return stale ? "was live" : "live";
  return style.warn(live === null ? "unknown" : "not live");
}

function lastSeen({ lastSeenAt, lastSeenIsExact, live, local }: BotStatus, { at }: Basis): string {
  if (local || live === false) return "";
  if (lastSeenAt === null) return lastSeenIsExact ? "never spoke" : "unknown";
  return `${duration(Date.parse(at) - Date.parse(lastSeenAt))} ago${lastSeenIsExact ? "" : ", or later"}`;
}

export function renderCrewStatus(status: Basis & CrewStatus, pen: Pen): string {
  const { bots, findings, problems, timezone, at } = status;
  const { style } = pen;
  const clock = createClock(timezone, at);
  const hasRoutines = bots.some(({ routines }) => routines.length > 0);
  const wide = hasRoutines && pen.columns >= WIDE;
  const nextRun = ({ computedNextRun }: RoutineView) => (computedNextRun ? clock(computedNextRun) : "unknown");

  function itemOf(bot: BotStatus): Item {
    const own = [shortName(bot.name), presence(bot, status, pen), lastSeen(bot, status)];
    if (!wide || bot.routines.length === 0) {
      const notes = bot.routines.map(
        (each) => `${each.name}, next run ${nextRun(each)} ${style.dim(`· ${each.words}`)}`,
      );
      return { section: bot.crew, rows: [own], notes };
    }
    const rows = bot.routines.map((each, index) => [
      ...(index === 0 ? own : own.map(() => "")),
      nextRun(each),
      `${shortName(each.name)} ${style.dim(`· ${each.words}`)}`,
    ]);
    return { section: bot.crew, rows };
  }

  const none =
    problems.length > 0
      ? "No crew could be read."
      : "No crew is declared. `foreman sync import` writes one from the account.";
  const computed = `A next run is computed from the schedule, and shown in ${timezone}. foreman cannot see whether a routine is armed.`;
  return blocks(
    basisLines(status, pen),
    ...sections(bots.map(itemOf), pen, wide ? [...BOT_HEADS, ...ROUTINE_HEADS] : BOT_HEADS),
    bots.length === 0 ? prose(none, pen) : [],
    hasRoutines ? prose(style.dim(computed), pen) : [],
    titled("Findings", findingBullets(findings, pen), pen),
  );
}
