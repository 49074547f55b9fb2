import type { SourceStatus } from "../model/shift.ts";
import { duration } from "../model/time.ts";
import type { BotStatus, CrewStatus } from "../sync/crew-status.ts";
import type { Inspected, Inspection, Provenance } from "../sync/inspect.ts";
import { createClock } from "../text/clock.ts";
import { shortName } from "../text/digest.ts";
import { type Pen, blocks, bullets, findingBullets, fixtureBanner, prose, titled } from "./parts.ts";
import { sourceLines } from "./report.ts";
import { table } from "./table.ts";

/** Where the live side came from, and what could not be read of the declared side. */
export interface Basis {
  at: string;
  timezone: string;
  fixture: boolean;
  sources: SourceStatus[];
  problems: string[];
}

function headOf({ at, timezone, fixture, sources, problems }: Basis, pen: Pen): string[] {
  const page = { ...pen, now: at, clock: createClock(timezone, at) };
  return [
    ...fixtureBanner(fixture, pen),
    ...sources.flatMap((source) => sourceLines(source, page)),
    ...(sources.length === 0 ? prose(pen.style.warn("There is no source, so what is live is unknown."), pen) : []),
    ...bullets(problems, pen, "!").map(pen.style.warn),
  ];
}

const headed = (heads: string[], rows: string[][], { style, columns }: Pen) =>
  rows.length > 0 ? [table([heads.map(style.bold), ...rows], columns)] : [];

function provenanceInWords(provenance: Provenance | null, { style }: Pen): string {
  if (!provenance) return "";
  const { file, line, commit, uncommitted } = provenance;
  return [`${file}:${line}`, commit?.slice(0, 7), uncommitted && style.warn("uncommitted edits")]
    .filter(Boolean)
    .join(" ");
}

export function renderInspection(inspection: Basis & Inspection, pen: Pen): string {
  const { style } = pen;
  const { bots, groups, collisions, slots } = inspection;
  const row = ({ name, status, drift, bound, provenance }: Inspected) => {
    const calm = status === "in-sync" || status === "local" || status === "unmanaged";
    const words = status + (drift.length > 0 ? `: ${drift.join(", ")}` : "");
    return [
      shortName(name),
      calm ? words : style.warn(words),
      bound ? "yes" : "no",
      provenanceInWords(provenance, pen),
    ];
  };
  const { used, cap } = slots.account;
  const sizes = slots.groups.map(
    (group) =>
      `${shortName(group.name)}: ${group.live ?? "not"} live, ${group.declared ?? "not"} declared, of ${group.cap}`,
  );
  const shared = collisions.map(
    ({ name, agents }) =>
      `"${shortName(name)}" is the name or title of ${agents.map((agent) => `the ${agent.kind} ${shortName(agent.name)} (${agent.id})`).join(" and ")}`,
  );
  return blocks(
    headOf(inspection, pen),
    headed(["Bot", "Against the account", "Bound", "Declared in"], bots.map(row), pen),
    headed(["Group", "Against the account", "Bound", "Declared in"], groups.map(row), pen),
    titled("Name collisions", bullets(shared, pen), pen),
    titled(
      "Slots",
      bullets(
        [
          `The account: ${used ?? "an unknown number of"} bots and groups, ${cap === null ? "with no accountCap configured" : `of ${cap}`}`,
          ...sizes,
        ],
        pen,
      ),
      pen,
    ),
  );
}

export function renderCrewStatus(status: Basis & CrewStatus, pen: Pen): string {
  const { style } = pen;
  const clock = createClock(status.timezone, status.at);
  const lastSeen = ({ lastSeenAt, threadRead, live, local }: BotStatus) => {
    if (local || live === false) return "";
    const ago = lastSeenAt && `${duration(Date.parse(status.at) - Date.parse(lastSeenAt))} ago`;
    return threadRead ? (ago ?? "never spoke") : ago ? `${ago}, or later` : "unknown";
  };
  const rows = status.bots.flatMap((bot) => {
    const live = bot.local ? "local" : bot.live === null ? "unknown" : bot.live ? "live" : style.warn("not live");
    const routines = bot.routines.map(({ name, words, computedNextRun }) => [
      `${name}: ${words}`,
      computedNextRun ? clock(computedNextRun) : "unknown",
    ]);
    const [first = ["", ""], ...rest] = routines;
    return [
      [bot.name, bot.crew, live, ...first, lastSeen(bot)],
      ...rest.map((routine) => ["", "", "", ...routine, ""]),
    ];
  });
  return blocks(
    headOf(status, pen),
    rows.length > 0
      ? headed(["Bot", "Crew", "Account", "Routine", "Next run", "Last seen"], rows, pen)
      : prose("No crew is declared. `foreman sync import` writes one from the account.", pen),
    status.bots.some(({ routines }) => routines.length > 0)
      ? prose(
          style.dim(
            `A next run is computed from the schedule, and shown in ${status.timezone}. foreman cannot see whether a routine is armed.`,
          ),
          pen,
        )
      : [],
    titled("Findings", findingBullets(status.findings, pen), pen),
  );
}
