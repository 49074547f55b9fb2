import { expect, it, onTestFinished, vi } from "vitest";
import { openDesk } from "../../server/mcp/desk.ts";

it.each([
  ["works", undefined, [0, 1, 2, 3, 4, 5, 6, 7, 8]],
  ["fails", { error: "down", fix: "wait" }, [0, 1, 3, 7]],
])("asked every ten seconds, it reads a polled source that %s at the board's pace", async (_, trouble, minutes) => {
  vi.useFakeTimers({ now: 0 });
  onTestFinished(() => vi.useRealTimers());
  const reads = [];
  const source = { reader: { folders: [] }, trouble, refresh: async () => void reads.push(Date.now() / 60_000) };
  const monitor = { sources: [source], refresh: () => source.refresh(), reload() {}, inputs() {} };
  const desk = openDesk({ monitor: async () => monitor });
  for (; Date.now() <= 8 * 60_000; vi.advanceTimersByTime(10_000)) await desk.inputs();
  expect(reads).toEqual(minutes);
});
