import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, existsSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { crc32 } from "node:zlib";
import { expect, test } from "vitest";
import { BIN, until, workspace } from "../../support/bin.js";
import { put } from "../../support/scratch.js";
import { claude, codex, jsonl } from "./logs.js";

/** A machine on which Claude Code is at work and Codex has met its limit. */
function laptop(options) {
  const space = workspace(options);
  const log = put(join(space.home, ".claude", "projects", claude.file()), jsonl([claude.prompt(2, "Fix the cart")]));
  space.env.CODEX_HOME = join(space.root, "elsewhere");
  const rows = [codex.header(), codex.prompt(9, "Add tests"), codex.error(8, "You've hit your usage limit")];
  put(join(space.env.CODEX_HOME, "sessions", codex.file()), jsonl(rows));
  return { ...space, log };
}

const ADA = { agents: [{ id: "ada", name: "Ada", isGroup: false, memberIds: [] }], threads: { ada: [] } };
const namesIn = ({ cards }) => cards.map(({ name }) => name);

test("sessions stand beside the hosted bots with no set-up, and one switch hides them", async () => {
  const space = laptop();
  space.simulate(ADA);
  expect(namesIn(await space.json("report"))).toEqual(["shop: Add tests", "Ada", "shop: Fix the cart"]);
  expect(namesIn(await space.json("report", "--no-local"))).toEqual(["Ada"]);
});

test("the config hides them unopened, until --source names them", async () => {
  const space = laptop({ config: { localSessions: false } });
  const { run, dir, home } = space;
  expect(await run("report")).toMatchObject({ code: 2 });
  expect(existsSync(join(dir, "data", "sources"))).toBe(false);
  expect(namesIn(await space.json("report", "--source", `claude:${home}/.claude`))).toEqual(["shop: Fix the cart"]);
});

test("doctor does not open the sessions that are hidden", async () => {
  const space = laptop({ config: { localSessions: false } });
  const claudeIn = async (...flags) =>
    (await space.json("doctor", ...flags)).checks.find(({ name }) => name === "claude");
  expect((await claudeIn()).detail).toContain("localSessions");
  expect(existsSync(join(space.dir, "data", "sources"))).toBe(false);
  expect((await claudeIn("--source", "claude")).detail).toContain("1 session");
});

test("they do not hide that the account cannot be read", async () => {
  const { run, env, root } = laptop();
  env.FOREMAN_GBOT = join(root, "no-gbot");
  const { code, stdout } = await run("report");
  expect(code).toBe(2);
  expect(stdout).toMatch(/gbot: failed[^]*shop: Add tests/);
});

test("a cache is believed only by the build that wrote it", async () => {
  const { run, root, dir, env } = laptop();
  await run("report");
  for (const entry of readdirSync(join(dir, "data", "sources"), { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const file = join(entry.parentPath, entry.name);
    const [header, body] = readFileSync(file, "utf8")
      .replaceAll("shop", "stale")
      .split(/(?<=\n)/);
    put(file, `${JSON.stringify({ ...JSON.parse(header), checksum: crc32(body) })}\n${body}`);
  }
  expect((await run("report")).stdout).toMatch(/stale: Add tests[^]*stale: Fix the cart/);

  const other = join(root, "dist", "foreman.js");
  cpSync(dirname(BIN), dirname(other), { recursive: true });
  appendFileSync(other, "\n// Built from other sources.\n");
  const stdout = execFileSync(process.execPath, [other, "report"], { cwd: dir, env, encoding: "utf8" });
  expect(stdout).toMatch(/shop: Add tests[^]*shop: Fix the cart/);
});

test("the board follows a log as it grows", async () => {
  const { board, log } = laptop();
  const { url } = await board();
  const events = await fetch(`${url}/api/events`);
  let heard = "";
  const listening = new AbortController();
  const sink = new WritableStream({ write: (bytes) => void (heard += Buffer.from(bytes).toString()) });
  const piping = events.body.pipeTo(sink, { signal: listening.signal }).catch(() => undefined);
  await until(() => heard.includes("Fix the cart"));
  appendFileSync(log, jsonl([claude.question(0, "q", "Which currency?")]));
  await until(() => heard.includes("Which currency?"));
  listening.abort();
  await piping;
  const { cards } = await (await fetch(`${url}/api/board`)).json();
  expect(cards[0]).toMatchObject({ state: "waiting", detections: [{ evidence: [{ path: log, line: 2 }] }] });
});
