import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import fc from "fast-check";
import { expect, it } from "vitest";
import { Ledger } from "../../server/ledger/ledger.ts";
import { verify } from "../../server/ledger/verify.ts";
import { scratch } from "../support/scratch.js";

const TYPES = ["gate", "spec-added", "verdict", "__proto__"];
const rowsOf = (count, seed) =>
  Array.from({ length: count }, (_, n) => ({
    type: TYPES[((n * n + seed) % 7) % 4],
    words: "é字 ".repeat(60 + (n % 5)),
  }));
const change = (path, how) => existsSync(path) && writeFileSync(path, how(readFileSync(path)));
const lines = (how) => (bytes) => how(bytes.toString().split("\n")).join("\n");
const flip = (at) => (bytes) => bytes.map((byte, index) => (index === at % bytes.length ? byte ^ 1 : byte));

const STEPS = {
  append: (ledger, n) => ledger.append(...rowsOf(1 + (n % 300), n)).catch(() => undefined),
  edit: ({ path }, n) => change(path, flip(n)),
  remove: ({ path }, n) =>
    change(
      path,
      lines((all) => all.toSpliced(n % all.length, 1)),
    ),
  cut: ({ path }, n) => change(path, (bytes) => bytes.subarray(0, bytes.length - (n % 2000))),
  tear: ({ path }) => appendFileSync(path, '{"version":1,"seq"'),
  crlf: ({ path }) => change(path, (bytes) => bytes.toString().replaceAll("\n", "\r\n")),
  "lose the head": ({ headPath }) => rmSync(headPath, { force: true }),
  "damage the checkpoint": ({ dataDir }, n) => change(join(dataDir, "audit.checkpoint"), flip(n)),
};

it("a checkpoint never changes an answer", async () => {
  const step = fc.tuple(
    fc.constantFrom("append", "append", ...Object.keys(STEPS)),
    fc.nat(),
    fc.constantFrom(/^/, /^spec-/, /gate|proto/),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 3 }), async (steps) => {
      const ledger = new Ledger(scratch());
      await ledger.append(...rowsOf(300, 0));
      await ledger.rows();
      expect(existsSync(join(ledger.dataDir, "audit.checkpoint"))).toBe(true);
      for (const [name, n, wanted] of steps) {
        await STEPS[name](ledger, n);
        const { rows, broken } = await ledger.check();
        const whole = JSON.stringify([broken, rows.filter(({ type }) => wanted.test(type))]);
        const quick = ledger.peek(wanted);
        expect(JSON.stringify([quick.broken, quick.rows]) === whole).toBe(true);
      }
    }),
    { seed: 9, numRuns: 40 },
  );
});

it("a forged checkpoint does not outlive a verification", async () => {
  const ledger = new Ledger(scratch());
  await ledger.append(...rowsOf(300, 0), { type: "verdict" });
  const { length } = await ledger.rows(/verdict/);
  const forged = readFileSync(ledger.checkpointPath, "utf8").split("\n")[1].replace('"verdict"', '"hidden"');
  writeFileSync(ledger.checkpointPath, `${crc32(forged)}\n${forged}\n`);
  await verify(ledger);
  expect(await ledger.rows(/verdict/)).toHaveLength(length);
});
