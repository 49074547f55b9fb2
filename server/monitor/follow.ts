// Keeps a monitor up to date: polls what must be polled, watches what can be watched.
import { basename, dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE, SECOND } from "../model/time.ts";
import type { Source } from "../sources/source.ts";
import { SPEC_FILE } from "../spec/file.ts";
import { CONFIG_FILE } from "../workspace/workspace.ts";
import type { Monitor } from "./monitor.ts";
import { watchFolders } from "./watch.ts";

export interface Following {
  /** Settles once every source has been tried. */
  ready: Promise<void>;
  /** Calls `listener` whenever the shift may have changed. Returns the way to stop that. */
  subscribe: (listener: () => void) => () => void;
  stop: () => Promise<void>;
}

/** The files in data/ whose change shows on the board. The empty name is the folder itself. */
const RECORDS = new Set(["", "audit.head", "bindings.json"]);
const POLL = MINUTE;
const MAX_BACK_OFF = 10 * MINUTE;
/** Thresholds pass with time alone. Each tick costs a judgement, and the page takes 50 s of silence for a lost connection. */
const TICK = 40 * SECOND;
/** Log folders can hold thousands of files, too many to watch. Listing them may take this share of the time. */
const LISTING_SHARE = 0.005;
const LIST_EVERY = 2 * SECOND;
/** No file changes when a supervisor dies, so the runs that are under way are looked at this often. */
const RUNS_EVERY = SECOND;
/** Lets one save, which is several file events, finish. */
const SETTLE_MS = 30;

/** How long to leave a polled source alone, after so many failures in a row. */
export const pollDelay = (failures: number): number => Math.min(MAX_BACK_OFF, POLL * 2 ** Math.max(0, failures - 1));

/** Runs `work` soon after it is asked to, never twice at once, and once more if it was asked meanwhile. */
export function coalescing(work: () => Promise<void>): () => void {
  let isAsked = false;
  let isBusy = false;
  async function run(): Promise<void> {
    isBusy = true;
    while (isAsked) {
      await sleep(SETTLE_MS);
      isAsked = false;
      await work();
    }
    isBusy = false;
  }
  return () => {
    isAsked = true;
    if (!isBusy) void run();
  };
}

export function follow(monitor: Monitor): Following {
  const listeners = new Set<() => void>();
  const timers = new Map<Source | "logs" | "runs", NodeJS.Timeout>();
  let stopped = false;
  let tick = setTimeout(notify, TICK);

  function notify(): void {
    clearTimeout(tick);
    if (stopped) return;
    tick = setTimeout(notify, TICK);
    listeners.forEach((listener) => listener());
  }

  async function refresh(source: Source): Promise<void> {
    if (stopped) return;
    await source.refresh(monitor.now);
  }

  async function poll(source: Source, failures = 0): Promise<void> {
    await refresh(source);
    // A watched source has told its news already. What the watcher missed comes with the next tick.
    const isWatched = source.reader.folders.length > 0;
    if (!isWatched) notify();
    const failed = source.trouble && !isWatched ? failures + 1 : 0;
    if (stopped) return;
    const timer = setTimeout(() => void poll(source, failed), pollDelay(failed));
    timers.set(source, timer);
  }

  function listLogs(): void {
    const startedAt = performance.now();
    const changed = monitor.locals.map((source) => source.refresh());
    const delay = Math.min(POLL, Math.max(LIST_EVERY, (performance.now() - startedAt) / LISTING_SHARE));
    timers.set("logs", setTimeout(listLogs, changed.length > 0 ? delay : POLL));
    if (changed.includes(true)) notify();
  }

  function followRuns(): void {
    if (stopped || !monitor.runs) return;
    timers.set("runs", setTimeout(followRuns, RUNS_EVERY));
    if (monitor.runs.refresh()) notify();
  }

  async function findRuns(): Promise<void> {
    await monitor.findRuns();
    if (!timers.has("runs")) followRuns();
  }

  const watchers = monitor.sources
    .filter(({ reader }) => reader.folders.length > 0)
    .map((source) =>
      watchFolders(
        source.reader.folders,
        coalescing(() => refresh(source).then(notify)),
      ),
    );
  const { root } = monitor.workspace;
  if (root !== undefined) {
    const reload = coalescing(() => monitor.reload().then(notify));
    const crews = join(root, "crews");
    const declares = (name: string) =>
      [CONFIG_FILE, SPEC_FILE, basename(crews)].includes(name) || /\.(?:ya?ml|md|txt)$/i.test(name);
    const isElsewhere = (path: string) => resolve(dirname(path)) === root && resolve(path) !== crews;
    watchers.push(watchFolders([root], (name) => declares(name) && reload(), isElsewhere));
    const { dataDir } = monitor.workspace;
    const recorded = coalescing(() => findRuns().then(notify));
    watchers.push(
      watchFolders(
        [dataDir],
        (name) => RECORDS.has(name) && recorded(),
        (path) => resolve(path) !== dataDir,
      ),
    );
  }

  async function start(): Promise<void> {
    listLogs();
    await Promise.all(watchers.map(({ ready }) => ready));
    await findRuns();
    await Promise.all(monitor.sources.map((source) => poll(source)));
  }
  return {
    ready: start(),
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    async stop() {
      stopped = true;
      clearTimeout(tick);
      timers.forEach((timer) => clearTimeout(timer));
      await Promise.all(watchers.map((watcher) => watcher.close()));
    },
  };
}
