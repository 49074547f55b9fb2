import { readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { says, widget } from "../../fixtures/entries.ts";
import { follow } from "../../server/monitor/follow.ts";
import { openMonitor } from "../../server/monitor/monitor.ts";
import { workspaceAt } from "../../server/workspace/workspace.ts";
import { accountOf, viewOf } from "../sources/rig.js";
import { put, scratch } from "../support/scratch.js";
import { writeAppFolder, writeCaptureFolder } from "../../fixtures/layout.js";

/** Less than the time between two ticks, which notify whatever has happened. */
const PATIENCE = { timeout: 10_000 };

const hello = says(Date.now() - 9000, "The figures are in the sheet.");
const calm = accountOf({ a: [hello] });
const asking = accountOf({ a: [hello, widget(Date.now() - 5000, "Which branch?", ["main"])] });

async function following(monitor) {
  const started = follow(monitor);
  onTestFinished(() => started.stop());
  await started.ready;
  return started;
}

/** Follows real folders. `shown` gives what the last notification showed, so a change that nobody is told of fails. */
async function watching(sources, root = scratch({ "foreman.config.json": {} })) {
  const monitor = await openMonitor(workspaceAt(root), { sources });
  const { subscribe } = await following(monitor);
  let view = viewOf(monitor);
  subscribe(() => (view = viewOf(monitor)));
  return { root, shown: () => view };
}

describe("polling", () => {
  async function polled(troubleAt) {
    vi.useFakeTimers({ now: 0 });
    onTestFinished(() => void vi.useRealTimers());
    const minutes = [];
    const source = {
      reader: { folders: [] },
      async refresh() {
        minutes.push(Date.now() / 60_000);
        source.trouble = troubleAt(minutes.at(-1));
      },
    };
    return {
      minutes,
      ...(await following({ workspace: {}, sources: [source], locals: [], findRuns: async () => {} })),
    };
  }

  it("backs off to ten minutes while a source fails, and returns to one", async () => {
    const { minutes } = await polled((minute) => minute < 30);
    await vi.advanceTimersByTimeAsync(37 * 60_000);
    expect(minutes).toEqual([0, 1, 3, 7, 15, 25, 35, 36, 37]);
  });

  it("tells listeners that time has passed, and leaves no timer when stopped", async () => {
    const { subscribe, stop } = await polled(() => false);
    const listener = vi.fn(() => Date.now());
    const leave = subscribe(listener);
    await vi.advanceTimersByTimeAsync(110_000);
    leave();
    await vi.advanceTimersByTimeAsync(60_000);
    // A tick, the poll, and a tick counted from that poll.
    expect(listener.mock.results.map(({ value }) => value / 1000)).toEqual([40, 60, 100]);
    await stop();
    expect(vi.getTimerCount()).toBe(0);
  });
});

describe("watching", () => {
  it("sees the app write in place, and replace by renaming", async () => {
    const path = scratch();
    const file = writeAppFolder(path, calm).threads.get("a");
    const before = readFileSync(file);
    const { shown } = await watching([{ kind: "app", path }]);
    for (let round = 0; round < 2; round++) {
      writeAppFolder(path, asking);
      await expect.poll(() => shown().states.a, PATIENCE).toBe("waiting");
      renameSync(put(`${file}.tmp`, before), file);
      await expect.poll(() => shown().states.a, PATIENCE).toBe("clear");
    }
  });

  it.each(["", "config/Grok Bot"])("sees a cache appear later in '%s', go, and come back", async (below) => {
    const path = join(scratch(), below);
    const { shown } = await watching([{ kind: "app", path }]);
    for (let round = 0; round < 2; round++) {
      writeAppFolder(path, calm);
      await expect.poll(() => `${shown().source.status} ${shown().states.a}`, PATIENCE).toBe("fresh clear");
      writeAppFolder(path, asking);
      await expect.poll(() => shown().states.a, PATIENCE).toBe("waiting");
      rmSync(join(path, "sand-client-persistence"), { recursive: true });
      await expect.poll(() => shown().source.status, PATIENCE).toBe("stale");
    }
  });

  it("sees one thread of a capture change", async () => {
    const path = writeCaptureFolder(scratch(), calm);
    const { shown } = await watching([{ kind: "capture", path }]);
    put(join(path, "threads", "a.json"), { transcript: { entries: asking.threads.a } });
    await expect.poll(() => shown().states.a, PATIENCE).toBe("waiting");
  });

  it("makes one more refresh, not many, of all that changes during one", async () => {
    const dir = scratch();
    const source = { reader: { folders: [dir] }, refresh: vi.fn(async () => {}) };
    await following({ workspace: {}, sources: [source], locals: [], findRuns: async () => {} });
    source.refresh.mockClear().mockImplementationOnce(async () => {
      for (let n = 0; n < 100; n++) put(join(dir, `${n}.blob`), "x");
    });
    put(join(dir, "first.blob"), "x");
    await expect.poll(() => source.refresh.mock.calls.length, PATIENCE).toBeGreaterThan(1);
    expect(source.refresh.mock.calls.length).toBeLessThan(5);
  });

  it("reloads the config and the crews, and keeps the last good config", async () => {
    const { root, shown } = await watching([]);
    put(join(root, "foreman.config.json"), { stallMinutes: 5 });
    await expect.poll(() => shown().config.stallMinutes, PATIENCE).toBe(5);
    put(join(root, "foreman.config.json"), "{ broken");
    await expect
      .poll(() => [shown().config.stallMinutes, shown().shift.notes[0]?.indicator], PATIENCE)
      .toEqual([5, "config-file"]);
    for (const name of ["first", "second"]) {
      put(join(root, "crews", "night.yaml"), { name: "night", bots: [{ name, instructions: "Work." }] });
      await expect.poll(() => shown().declared.crews[0]?.bots[0].name, PATIENCE).toBe(name);
    }
  });
});
