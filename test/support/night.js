// Invented nights, judged in-process. Times are minutes before NOW, a Wednesday at noon UTC; null is no timestamp.
import { describe, expect, test } from "vitest";
import { loadConfig } from "../../server/config/load.ts";
import { parseSchedule } from "../../server/crews/schedule.ts";
import { NO_RECORDS } from "../../server/model/records.ts";
import { iso } from "../../server/model/time.ts";
import { History } from "../../server/sources/retained/history.ts";
import { judge } from "../../server/shift/judge.ts";

const NOW = Date.parse("2027-03-10T12:00:00Z");
export const timeAt = (ago) => Math.round(NOW - ago * 60_000);
export const agoOf = (time) => (NOW - Date.parse(time)) / 60_000;

export const entry = (ago, fields) => ({ ...(ago !== null && { timestampMs: timeAt(ago) }), ...fields });
export const you = (ago, content, more) => entry(ago, { kind: "message", role: "user", content, ...more });
export const sent = (ago, message, more) => entry(ago, { kind: "send-message", message, ...more });
export const said = (ago, content, more) => sent(ago, { type: "text", content }, more);
export const by = (id, name = id) => ({ author: { id, name } });
export const post = (id, ago, content) => said(ago, content, by(id));
export const file = (ago, path, more) => sent(ago, { type: "attachment", url: `file://${path}` }, more);
export const tool = (ago, status, summary = "du -sh") =>
  entry(ago, { kind: "tool-call", name: "Shell", status, summary });
export const notice = (ago) => entry(ago, { kind: "notice", text: "The computer was updated." });
export const question = (ago, more) => sent(ago, { type: "widget", widget: { prompt: "Which supplier?" } }, more);
export const approval = (ago, status, more) =>
  sent(ago, { type: "auto-review-approval", approval: { status, summary: "Pay the invoice" } }, more);

/** The entry, and its later form as seen at `ago`. */
export const changed = (first, ago, later) => ({ ...first, revision: { seenAt: timeAt(ago), later } });
/** The entries just before this one were never seen. */
export const afterGap = (first) => ({ ...first, foreman: { afterGap: true } });

export const order = (ago) => you(ago, "Work out why the invoices bounce.");
export const result = (ago, more) => said(ago, "The billing address lacks a postcode.", more);
/** A thread on which nothing fires. */
export const calm = (ago = 300) => [
  you(ago + 1, "What is the stock of blue mugs?"),
  said(ago, "We hold 62 blue mugs."),
];

/** A direct message, for the `direct` option. `copies` names the sides that hold one. */
export const dm = (from, to, ago, content, copies = [from, to]) => ({ from, to, ago, content, copies });

const POINTS = ["margin", "logo", "footer", "price", "colour", "index", "caption", "photo", "legend", "cover", "spine"];
/** `count` lines that differ, said in turn by `speakers`, each as [speaker, next speaker, ago, text]. */
export const talk = (speakers, count, lastAgo = 2, step = 2) =>
  Array.from({ length: count }, (_, i) => [
    speakers[i % speakers.length],
    speakers[(i + 1) % speakers.length],
    lastAgo + (count - 1 - i) * step,
    `The ${POINTS[i % POINTS.length]} looks odd on page ${i + 1}.`,
  ]);

function copiesFor(id, direct) {
  return direct
    .filter(({ copies }) => copies.includes(id))
    .map(({ from, to, ago, content }) => {
      const side =
        id === from
          ? { role: "assistant", toAgent: { id: to, name: to } }
          : { role: "user", fromAgent: { id: from, name: from } };
      return entry(ago, { kind: "message", content, ...side });
    });
}

export function historyOf(id, entries) {
  const history = new History(id);
  entries.forEach(({ revision, ...first }, index) => {
    const place = { path: `${id}.jsonl`, line: index + 1, stored: "" };
    history.add({ id: `e${index}`, seenAt: first.timestampMs ?? 0, entry: first }, place);
    if (revision)
      history.add({ id: `e${index}`, seenAt: revision.seenAt, entry: { ...first, ...revision.later } }, place);
  });
  return history;
}

function crewOf(bots, groups) {
  const declare = (name) => ({
    name,
    previously: [],
    crew: "shop",
    position: { file: "crews/shop.yaml", line: 1, column: 1 },
  });
  const routineOf = (text) => ({ name: "round", prompt: "Go round.", schedule: parseSchedule(text, "UTC").schedule });
  return {
    name: "shop",
    file: "crews/shop.yaml",
    bots: Object.entries(bots).map(([name, { routines = [], ...rest }]) => ({
      ...declare(name),
      profile: {},
      thresholds: {},
      ignore: [],
      needsApproval: [],
      routines: routines.map(routineOf),
      ...rest,
    })),
    groups: Object.entries(groups).map(([name, members]) => ({ ...declare(name), members })),
  };
}

/**
 * Judges a night. `threads` holds entries by id, or null where unread; a bare list is Ada's. An id that opens with "#"
 * is a group, of all the bots unless `members` says otherwise. `stale` gives threads last read that long ago.
 */
export function night(threads, options = {}) {
  const {
    direct = [],
    names = {},
    members = {},
    stale = {},
    crew = {},
    groups = {},
    config,
    problems = [],
    records,
    ago = 0,
  } = options;
  const given = Object.entries(Array.isArray(threads) ? { Ada: threads } : threads);
  const bots = given.map(([id]) => id).filter((id) => !id.startsWith("#"));
  const roster = given.map(([id]) => ({
    id,
    name: names[id] ?? id.replace(/^#/, ""),
    kind: id.startsWith("#") ? "group" : "bot",
    members: id.startsWith("#") ? (members[id] ?? bots) : [],
    profile: {},
  }));
  const now = timeAt(ago);
  const threadOf = (id, entries) => {
    if (!entries) return { events: [], readAt: null, problem: "it timed out" };
    const copies = copiesFor(id, direct);
    const all = copies.length > 0 ? [...entries, ...copies].toSorted((a, b) => a.timestampMs - b.timestampMs) : entries;
    const asOf = id in stale ? timeAt(stale[id]) : undefined;
    return { events: historyOf(id, all).events(now), path: `${id}.jsonl`, readAt: asOf ?? now, asOf };
  };
  return judge({
    observation: {
      sources: [],
      roster: options.roster === null ? null : roster,
      threads: new Map(given.map(([id, entries]) => [id, threadOf(id, entries)])),
      fixture: false,
    },
    config: { ...loadConfig(undefined), timezone: "UTC", ...config },
    declared: { crews: [crewOf(crew, groups)], problems },
    records: { ...NO_RECORDS, ...records },
    now,
  });
}

export const cardOf = (shift, id = "Ada") => shift.cards.find((card) => card.id === id);
export const notesOf = (shift, kind) => shift.notes.filter(({ indicator }) => indicator === kind);
/** Ada and Bo, calm in their own threads, and their group. */
export const room = (entries, more) => ({ Ada: calm(), Bo: calm(), "#Shop": entries, ...more });

/**
 * An indicator's two tables, of [title, threads, options]. A firing case marks the cards in `on` (Ada's by default) and
 * no others; `state`, `since` and `summary` say more of the detection.
 */
export function tables(indicator, state, { quiet, firing }) {
  const found = (shift) =>
    shift.cards.flatMap(({ id, detections }) =>
      detections.filter((d) => d.indicator === indicator).map((d) => ({ id, ...d })),
    );
  describe(`${indicator} stays silent on`, () => {
    test.for(quiet)("%s", ([, threads, options]) => {
      const shift = night(threads, options);
      expect(found(shift).map(({ summary }) => summary)).toEqual([]);
      expect(cardOf(shift)).toMatchObject(options?.state ? { state: options.state } : {});
    });
  });
  describe(`${indicator} fires on`, () => {
    test.for(firing)("%s", ([, threads, options = {}]) => {
      const detections = found(night(threads, options));
      expect(detections.map(({ id }) => id).toSorted((a, b) => a.localeCompare(b))).toEqual(options.on ?? ["Ada"]);
      for (const detection of detections) {
        expect(detection.state).toBe(options.state ?? state);
        expect(detection.evidence[0].path).toMatch(/\.jsonl$/);
        expect(detection).toMatchObject("since" in options ? { since: iso(timeAt(options.since)) } : {});
        expect(detection.summary).toContain(options.summary ?? "");
      }
    });
  });
}

/** The option for a check-in of Ada's routine. */
export const checkIn = (ago, more) => ({
  records: { checkIns: [{ name: "ada", routine: "Round", at: timeAt(ago), ...more }] },
});
