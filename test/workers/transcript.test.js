import { appendFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { logReader } from "../../server/folds/run-log.ts";
import { Transcript } from "../../server/workers/transcript.ts";
import { scratch } from "../support/scratch.js";

it("masks a secret that arrives in pieces", async () => {
  const dir = scratch();
  const transcript = new Transcript(dir);
  for (const text of ["Use gh", "p_a1B2a1B2a1B2", "a1B2".repeat(6)]) transcript.take({ type: "text", text });
  transcript.flush();
  expect((await logReader(dir)()).map(({ text }) => text)).toEqual([expect.not.stringContaining("a1B2")]);
});

it("goes on after a torn line, and says where a message stands", async () => {
  const dir = scratch();
  new Transcript(dir).notice("first");
  appendFileSync(join(dir, "transcript.jsonl"), '{"version":1,"id"');
  const said = [];
  const transcript = new Transcript(dir, (message) => said.push(message));
  transcript.take({ type: "text", text: "second" });
  transcript.flush();
  expect(await logReader(dir)()).toMatchObject([{ text: "first" }, { text: "second", line: 3 }]);
  expect(said).toMatchObject([{ line: 3 }]);
});

it("stays within its bound, and a follower misses nothing as it rolls over", async () => {
  const dir = scratch();
  const transcript = new Transcript(dir);
  const read = logReader(dir);
  const seen = [];
  for (let count = 1; count <= 1800; count++) {
    transcript.notice(`${count} ${"word ".repeat(3100)}`);
    if (count % 300 === 0) seen.push(...(await read()).map(({ text }) => Number.parseInt(text)));
  }
  expect(seen).toEqual(Array.from({ length: 1800 }, (_, index) => index + 1));
  expect(readdirSync(dir).reduce((bytes, name) => bytes + statSync(join(dir, name)).size, 0)).toBeLessThan(
    16.1 * 2 ** 20,
  );
});
