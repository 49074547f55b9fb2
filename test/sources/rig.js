// An account that a test can change, behind each kind of source, and a clock that it can set.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { saveAccount } from "../../fixtures/account/state-file.ts";
import { says } from "../../fixtures/entries.ts";
import { openMonitor } from "../../server/monitor/monitor.ts";
import { judge } from "../../server/shift/judge.ts";
import { SIMULATED_GBOT } from "../support/bin.js";
import { put, scratch } from "../support/scratch.js";
import { writeAppFolder, writeCaptureFolder } from "../../fixtures/layout.js";

/** The time so many minutes into the test's night. */
export const at = (minutes) => Date.parse("2026-12-15T02:00:00Z") + minutes * 60_000;
export const isoAt = (minutes) => new Date(at(minutes)).toISOString();

export function setClock(minutes) {
  if (!vi.isFakeTimers()) {
    vi.useFakeTimers({ toFake: ["Date"] });
    onTestFinished(() => void vi.useRealTimers());
  }
  vi.setSystemTime(at(minutes));
}

export function setEnv(values) {
  for (const [name, value] of Object.entries(values)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

export const bot = (id, fields) => ({ id, name: id, isGroup: false, memberIds: [], ...fields });

/** An account with one bot for each thread. */
export const accountOf = (threads) => ({ agents: Object.keys(threads).map((id) => bot(id)), threads });

/** Entries `from` to `to` of a long thread, a second apart. */
export const numbered = (from, to) =>
  Array.from({ length: to - from + 1 }, (_, index) => from + index).map((n) =>
    says(at(-30) + n * 1000, `Row ${n} is copied.`, { id: `e${n}` }),
  );

export const linesOf = (path) => readFileSync(path, "utf8").split("\n").filter(Boolean);

/** Makes the simulated gbot this process's gbot. `calls` gives the runs since it was last asked. */
export function gbotRig(dialect = "0.2") {
  const file = join(scratch(), "account.json");
  const log = put(`${file}.log`, "");
  setEnv({ FOREMAN_GBOT: SIMULATED_GBOT, FOREMAN_SIMULATED_ACCOUNT: file, FOREMAN_SIMULATED_LOG: log });
  // Loading extra certificates triples the time that Node takes to start.
  setEnv({ NODE_EXTRA_CA_CERTS: undefined });
  function set({ agents, threads = {}, faults = [], ...rest }) {
    const unreadable = Object.keys(threads).filter((id) => threads[id] === null);
    const refusals = unreadable.map((id) => ({ kind: "bad-gateway", method: "getAgentTranscriptTail", id }));
    saveAccount(file, { version: 1, dialect, agents, threads, faults: [...faults, ...refusals], ...rest });
  }
  function calls() {
    const lines = linesOf(log);
    put(log, "");
    return lines.map((line) => JSON.parse(line));
  }
  return { spec: { kind: "gbot" }, set, calls, fail: () => set({ agents: [], faults: [{ kind: "asleep" }] }) };
}

export function appRig() {
  const path = scratch();
  let files;
  const set = (account, options) => (files = writeAppFolder(path, account, options));
  return { spec: { kind: "app", path }, set, fail: () => put(files.roster, '{"schemaVersion":4,"val') };
}

export function captureRig() {
  const path = scratch();
  const set = (account) => writeCaptureFolder(path, account, { window: 200 });
  return { spec: { kind: "capture", path }, set, fail: () => put(join(path, "bots.json"), '[{"id":') };
}

/** What a monitor holds, as of `moment` if one is given. */
export function viewOf(monitor, moment) {
  const inputs = monitor.inputs(moment);
  const shift = judge(inputs);
  const thread = (id) => inputs.observation.threads.get(id);
  return {
    ...inputs,
    shift,
    thread,
    source: shift.sources[0],
    states: Object.fromEntries(shift.cards.map(({ id, state }) => [id, state])),
    card: (id) => shift.cards.find((card) => card.id === id),
    ids: (id) => thread(id).events.map((event) => event.id),
    gaps: (id) => thread(id).events.flatMap((event) => (event.afterGap ? event.id : [])),
  };
}

/** A running foreman. `look` sets the clock, lets `change` happen, and refreshes. */
export async function foremanOn(rigs, dataDir = join(scratch(), "data")) {
  const monitor = await openMonitor({ dataDir }, { sources: rigs.map(({ spec }) => spec) });
  return {
    monitor,
    dataDir,
    restart: () => foremanOn(rigs, dataDir),
    look: async (minutes, change) => {
      setClock(minutes);
      if (typeof change === "function") change();
      else if (change) for (const rig of rigs) rig.set(change);
      await monitor.refresh();
      return viewOf(monitor);
    },
  };
}
