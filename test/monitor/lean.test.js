import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { direct, member, person, says, widget } from "../../fixtures/entries.ts";
import { healthyWeek } from "../../fixtures/healthy-week/index.ts";
import { DAY, HOUR, MINUTE } from "../../server/model/time.ts";
import { lean } from "../../server/monitor/lean.ts";
import { openMonitor } from "../../server/monitor/monitor.ts";
import { boardViews } from "../../server/shift/board-view.ts";
import { workspaceAt } from "../../server/workspace/workspace.ts";
import { bot, linesOf } from "../sources/rig.js";
import { put, scratch } from "../support/scratch.js";
import { writeCaptureFolder } from "../../fixtures/layout.js";

const START = Date.parse("2026-12-01T00:00:00Z");
/** Short, so that little is in memory only because the source still shows it. */
const WINDOW = 20;
const LONG = { timeout: 120_000 };

const viewOf = (inputs) => boardViews(inputs)({ night: true, bots: inputs.observation.roster.map(({ id }) => id) });
const sizeOf = ({ observation }) => [...observation.threads.values()].flatMap(({ events }) => events).length;

/** Two foremen on one capture and one data folder: one that trims, and one that holds everything. */
async function twoForemen({ agents, threads, crewsDir }) {
  const root = scratch({ "foreman.config.json": { timezone: "Europe/Berlin" } });
  if (crewsDir) cpSync(crewsDir, join(root, "crews"), { recursive: true });
  const path = scratch();
  const open = () => openMonitor(workspaceAt(root), { sources: [{ kind: "capture", path }] });
  const [running, whole] = [await open(), await open()];
  const { inputs, tidy } = lean(running);

  async function moveTo(now, { window = WINDOW, readers = [running, whole] } = {}) {
    const until = Object.entries(threads).map(([id, all]) => [id, all.filter(({ timestampMs }) => timestampMs <= now)]);
    writeCaptureFolder(path, { agents, threads: Object.fromEntries(until) }, { capturedAt: now, window });
    for (const monitor of readers) await monitor.refresh();
    tidy();
  }
  function expectSame(at, other = whole) {
    const view = viewOf(inputs(at));
    expect(view).toEqual(viewOf(other.inputs(at)));
    return view;
  }
  /** Gives each hour's view. The two take turns at being the first to read, and so the one that writes. */
  async function live(from, to) {
    const views = [];
    for (let now = from; now <= to; now += HOUR) {
      await moveTo(now, { readers: views.length % 2 ? [whole, running] : [running, whole] });
      views.push(expectSame());
    }
    const fresh = await open();
    await fresh.refresh();
    expectSame(undefined, fresh);
    return views;
  }
  return { root, running, whole, inputs, moveTo, expectSame, live };
}

/** A request and its result every hour. */
const chores = (days) =>
  Array.from({ length: days * 24 }, (_, n) => [
    person(START + n * HOUR, `Count the rows of sheet ${n}.`),
    says(START + n * HOUR + 2 * MINUTE, `Sheet ${n} has ${n * 7} rows.`),
  ]).flat();

function troubledWeek() {
  const names = ["asker", "sender", "dropper", "mute", "writer", "reader", "renamed", "chatty"];
  const who = Object.fromEntries(names.map((name) => [name, bot(name)]));
  const when = (day, minutes) => START + day * DAY + minutes * MINUTE;
  const threads = Object.fromEntries(names.map((name) => [name, chores(7)]));
  const send = (at, from, to, text) => {
    const { sent, received } = direct(at, who[from], who[to], text);
    threads[from].push(sent);
    threads[to].push(received);
  };
  const posts = (days, text) => Array.from({ length: days * 12 }, (_, n) => says(when(0, n * 120 + 30), text(n)));

  threads.asker = [widget(when(0, 20), "Which branch?", ["main"]), ...posts(7, (n) => `Build ${n} has no news.`)];
  send(when(0, 10), "sender", "asker", "Please deploy the site.");
  threads.dropper = chores(1);
  send(when(1, 10), "sender", "dropper", "Please review the invoice.");
  threads.mute = [says(when(0, 5), "The figures are in the sheet.")];
  // Handed over on the first day and named by both on the last, which is no collision.
  send(when(0, 15), "writer", "reader", "Please check /workspace/plan.md.");
  for (const name of ["writer", "reader"])
    threads[name].push(says(when(6, 40), "The notes are in /workspace/plan.md."));
  // The result comes 40 hours after it was asked for, and is no new handoff.
  threads.patient = chores(4);
  who.patient = bot("patient");
  send(when(3, 15), "patient", "writer", "Can you send me the totals?");
  send(when(4, 16 * 60 + 15), "writer", "patient", "The totals for March and April.");
  threads.renamed = chores(5);
  threads.team = [
    member(when(0, 25), { id: "renamed", name: "Scout" }, "The queue is empty."),
    // Asked in the group, which the silent bot keeps in memory, and answered elsewhere.
    member(when(0, 50), who.chatty, "Which region should I use?"),
    ...Array.from({ length: 160 }, (_, n) => member(when(0, 95 + n * 60), who.reader, `Batch ${n} holds ${n} files.`)),
    member(when(6, 15), who.writer, "@Scout please restart the queue."),
  ];
  for (const thread of Object.values(threads)) thread.sort((a, b) => a.timestampMs - b.timestampMs);
  const team = bot("team", { isGroup: true, memberIds: ["mute", "chatty", "reader", "writer", "renamed"] });
  return { agents: [...Object.values(who), team], threads };
}

describe("a foreman that trims its history shows what one that keeps it shows", () => {
  it("at each hour of a healthy week", LONG, async () => {
    const week = healthyWeek();
    const { live, inputs, whole } = await twoForemen(week);
    await live(week.from, week.to);
    expect(sizeOf(inputs())).toBeLessThan(sizeOf(whole.inputs()) * 0.75);
  });

  it("at each hour of a week of old troubles", LONG, async () => {
    const { live, inputs, whole } = await twoForemen(troubledWeek());
    const { cards, notes } = (await live(START, START + 6.5 * DAY)).at(-1);
    const fired = Object.fromEntries(cards.map(({ id, detections }) => [id, detections.map((d) => d.indicator)]));
    expect(fired).toMatchObject({
      asker: ["waiting-on-human"],
      dropper: ["handoff-drop", "silent-bot"],
      mute: ["silent-bot"],
      renamed: ["handoff-drop", "silent-bot"],
      patient: ["silent-bot"],
      writer: [],
      chatty: [],
    });
    expect(notes.map(({ indicator }) => indicator)).toContain("root-blocker");
    expect(sizeOf(inputs())).toBeLessThan(sizeOf(whole.inputs()) * 0.75);
  });
});

describe("what was trimmed", () => {
  const END = START + 4 * DAY;
  async function trimmed() {
    const account = { agents: [bot("a")], threads: { a: chores(5) } };
    const foremen = await twoForemen(account);
    for (let now = START; now <= END; now += 6 * HOUR) await foremen.moveTo(now);
    expect(sizeOf(foremen.inputs())).toBeLessThan(70);
    return { ...foremen, account };
  }

  it("comes back for an earlier moment", async () => {
    const { expectSame } = await trimmed();
    expect(expectSame(START + DAY).cards[0].measures.sends).toBe(24);
  });

  it("comes back when the shift is made longer", async () => {
    const { root, running, whole, expectSame } = await trimmed();
    put(join(root, "foreman.config.json"), { shiftHours: 72 });
    await Promise.all([running.reload(), whole.reload()]);
    expect(expectSame().cards[0].measures.sends).toBe(72);
  });

  it("is not written again when the source shows it again", async () => {
    const { inputs, moveTo, expectSame } = await trimmed();
    const { path } = inputs().observation.threads.get("a");
    const before = linesOf(path);
    await moveTo(END, { window: Infinity });
    expect(linesOf(path)).toEqual(before);
    expectSame();
  });

  it("comes back when another foreman sees an old entry change", async () => {
    const { account, running, whole, inputs, moveTo } = await trimmed();
    account.threads.a[0].content = "Count them twice.";
    await moveTo(END, { window: Infinity, readers: [whole] });
    await running.refresh();
    expect(inputs().observation.threads.get("a").events[0].text).toBe("Count them twice.");
  });
});
