// Runs one command with something going wrong at a seeded step, and holds it to docs/failures.md.
import { cpSync, existsSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sha256 } from "../../server/files/names.ts";
import { isDraft } from "../../server/files/whole.ts";
import { Ledger } from "../../server/ledger/ledger.ts";
import { verify } from "../../server/ledger/verify.ts";
import { DAY, HOUR } from "../../server/model/time.ts";
import { until } from "../support/bin.js";
import { isRunning } from "../support/processes.js";
import { put, scratch } from "../support/scratch.js";

const { FOREMAN_FAULT_SEED: SEED = "1", FOREMAN_FAULT_ROUNDS: ROUNDS } = process.env;
const PRELOAD = new URL("preload.js", import.meta.url).href;

const CAUSES = {
  full: /no\s+space\s+left/i,
  "briefly-full": /no\s+space\s+left/i,
  "read-only": /read-only\s+file\s+system/i,
};
/** `twice` is no fault of the machine's: the command is given twice at once. */
const KINDS = ["kill", ...Object.keys(CAUSES), "clock", "twice"];
const JUMPS = [HOUR, -HOUR, 400 * DAY, -400 * DAY];

/** The workspace, with every foreman that it starts under `fault`. `steps` lists what they did. */
export function under(space, fault) {
  const log = put(join(scratch(), "steps"), "");
  const settings = JSON.stringify({ at: -1, share: 0, ...fault, log, dataDir: join(space.dir, "data") });
  function start(...args) {
    Object.assign(space.env, { NODE_OPTIONS: `--import=${PRELOAD}`, FOREMAN_FAULT: settings });
    const started = space.start(...args);
    delete space.env.NODE_OPTIONS;
    delete space.env.FOREMAN_FAULT;
    return started;
  }
  const steps = () => readFileSync(log, "utf8").split("\n").slice(0, -1);
  return { ...space, start, run: (...args) => start(...args).ended, steps };
}

export const rowsOf = async ({ dir }, type) =>
  (await new Ledger(join(dir, "data")).rows()).filter((row) => type === undefined || row.type === type);

export async function succeeds(running) {
  const ended = await running;
  expect(ended.code, ended.stdout + ended.stderr).toBe(0);
  return ended;
}

/** Keeps the scratch folder as it stands, and gives what puts it back in the same place. */
function keep({ root }) {
  const copy = scratch();
  const options = { recursive: true, preserveTimestamps: true };
  cpSync(root, copy, options);
  return () => {
    rmSync(root, { recursive: true, maxRetries: 3 });
    cpSync(copy, root, options);
  };
}

/** A full disk is felt only by a step that needs room, and a read-only data/ only by one within it. */
const FELT_AT = {
  full: /^(?:write|append|mkdir|open)/,
  "briefly-full": /^(?:write|append|mkdir)/,
  "read-only": /^(?!spawn).*\/workspace\/data\b/,
};

const drawing = (name) => (arbitrary, salt) =>
  fc.sample(fc.noBias(arbitrary), { seed: parseInt(sha256(`${SEED} ${name} ${salt}`).slice(0, 7), 16), numRuns: 1 })[0];

/** By default one kill or one failing disk, as each trial takes whole processes. With ROUNDS, that many steps of each kind, or all that there are. */
function faultsFor(name, steps) {
  const draw = drawing(name);
  const kinds = ROUNDS ? KINDS : [draw(fc.constantFrom("kill", "kill", ...Object.keys(CAUSES)), "kind")];
  return kinds.flatMap((kind) => {
    const places = [...steps.keys()].filter((at) => FELT_AT[kind]?.test(steps[at]) ?? true);
    const count = Math.min(Number(ROUNDS ?? 1), places.length, kind === "twice" ? 2 : Infinity);
    return draw(fc.subarray(places, { minLength: count, maxLength: count }), kind).map((at) => ({
      kind,
      at,
      share: draw(fc.constantFrom(0, 0.3, 0.7, 0.99), `${kind} ${at}`),
      jumpMs: draw(fc.constantFrom(...JUMPS), at),
    }));
  });
}

/** A program that outlived a killed foreman is let finish. test/acceptance/sync-failures races one instead. */
async function outwait(steps) {
  const pid = steps.findLast((step) => step.startsWith("spawn"))?.split(" ")[1];
  if (pid) await until(() => !isRunning(pid));
}

/** Runs the command under the fault, and says whether it claimed to be done, and what it printed. */
async function strike({ space, give, isRefusedTwice }, fault) {
  const struck = under(space, fault);
  const endings = await Promise.all(fault.kind === "twice" ? [give(space), give(space)] : [give(struck)]);
  if (fault.kind === "kill") await outwait(struck.steps());
  const said = endings.map(({ stdout, stderr }) => stdout + stderr).join("");
  const isAcknowledged = endings.some(({ code }) => code === 0);
  const isExcused = ({ code }) =>
    fault.kind === "kill" ||
    CAUSES[fault.kind]?.test(said) ||
    (fault.kind === "twice" && isRefusedTwice && isAcknowledged && code === 1);
  expect(
    endings.filter((ending) => ending.code !== 0 && !isExcused(ending)),
    said,
  ).toEqual([]);
  expect(said).not.toMatch(/\n\s+at |bug in foreman/);

  // Only a kill may leave a draft among a person's own files.
  const own = readdirSync(space.dir, { recursive: true }).filter((name) => !name.startsWith("data"));
  expect(fault.kind === "kill" ? [] : own.filter(isDraft)).toEqual([]);
  return { isAcknowledged, said };
}

async function trial(scene, fault, before) {
  const { space, give, isDone, again = give } = scene;
  const { isAcknowledged, said } = await strike(scene, fault);
  // Whoever sees an error gives the command again, unless told not to. After a kill they have to look first.
  const mayHaveLanded = fault.kind === "kill" || /all\s+the\s+same/.test(said);
  if (!isAcknowledged) await succeeds(again(space, { mayHaveLanded }));
  await isDone(fault.kind === "twice" ? 2 : 1);

  expect((await rowsOf(space)).slice(0, before.length)).toEqual(before);
  expect(await verify(new Ledger(join(space.dir, "data")))).toMatchObject({ ok: true });
}

/** Gives the trials that failed, and leaves the workspace as the command does when nothing goes wrong. */
async function tryOut(name, scene) {
  const { space, give, isDone } = scene;
  const before = await rowsOf(space);
  const undo = keep(space);
  // No command may fail over the clock, so the run that counts the steps has it jump too.
  const draw = drawing(name);
  const counted = under(space, {
    kind: "clock",
    at: draw(fc.nat(6), "at"),
    jumpMs: draw(fc.constantFrom(...JUMPS), "jump"),
  });
  await succeeds(give(counted));
  await isDone(1);
  const redo = keep(space);

  const steps = counted.steps();
  const faults = faultsFor(name, steps);
  expect(faults.length).toBeGreaterThan(0);
  const failures = [];
  for (const fault of faults) {
    undo();
    await trial(scene, fault, before).catch(({ message }) =>
      failures.push(`${name}, seed ${SEED}, ${JSON.stringify(fault)}, ${steps[fault.at].slice(0, 200)}\n${message}`),
    );
  }
  if (ROUNDS) console.log(`${name}: ${faults.length} trials over ${steps.length} steps, ${failures.length} failed`);
  redo();
  return failures;
}

/**
 * `open` sets the scene, or gives a list of scenes that follow one another. Each has:
 * - `space`, and `give(space)`, which runs the command;
 * - `isDone(times)`, which asserts that its work is whole, and was done no more often than it was asked for;
 * - `again(space, { mayHaveLanded })`, if the way on after a failure is other than to give the command again;
 * - `isRefusedTwice`, if of two at once the second may be refused;
 * - in a list, a `name`.
 */
export function survives(name, open) {
  test(`nothing is lost or repeated in ${name}`, { timeout: 240_000 * Number(ROUNDS ?? 1) }, async () => {
    const failures = [];
    for (const scene of [await open()].flat()) failures.push(...(await tryOut(scene.name ?? name, scene)));
    expect(failures.length, failures.join("\n\n")).toBe(0);
  });
}

export const giving =
  (...args) =>
  (space) =>
    space.run(...args);

export const textOf = ({ dir }, file) =>
  existsSync(join(dir, file)) ? readFileSync(join(dir, file), "utf8") : undefined;

/** For a command that would do its work a second time, or refuse to: it is given again only if that is missing. */
export const unless =
  (hasLanded, give) =>
  async (space, { mayHaveLanded }) =>
    mayHaveLanded && (await hasLanded()) ? { code: 0 } : give(space);
