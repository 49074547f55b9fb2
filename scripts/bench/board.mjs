import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { put, writeCaptureFolder } from "../../fixtures/layout.js";
import { importSource } from "../support/import-source.mjs";
import { generateAccount } from "./account.mjs";
import { BIN, ENV, median, newWorkspace, row } from "./harness.mjs";

const HOUR = 3_600_000;
const IDLE_SECONDS = 120;
const STEP_HOURS = 3;

/** A board on `account`, with one reader of its events, as an open page is. */
async function startBoard(account, options) {
  const cwd = newWorkspace();
  const save = (next, more) => writeCaptureFolder(join(cwd, "saved"), next, more);
  save(account, options);
  const args = [BIN, "board", "--json", "--port", "0", "--source", "capture:saved"];
  const child = spawn(process.execPath, args, { cwd, env: ENV, stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => child.kill());
  const { url } = JSON.parse((await once(child.stdout, "data"))[0]);
  const events = await fetch(`${url}/api/events?night`);
  const decoder = new TextDecoder();
  let heard = "";
  const write = (bytes) => void (heard = heard.slice(-1e6) + decoder.decode(bytes, { stream: true }));
  events.body.pipeTo(new WritableStream({ write })).catch(() => undefined);
  async function shown(text) {
    while (!heard.includes(text)) {
      if (child.exitCode !== null) throw new Error(`the board exited ${child.exitCode}`);
      await sleep(30);
    }
  }
  const get = async (path) => (await fetch(url + path)).text();
  await get("/api/board");
  const mib = () => Number(execFileSync("ps", ["-o", "rss=", "-p", String(child.pid)], { encoding: "utf8" })) / 1024;
  return { url, saved: join(cwd, "saved"), save, get, shown, mib, pid: child.pid, stop: () => child.kill() };
}

async function timed(work, rounds = 9) {
  const times = [];
  for (let round = 0; round < rounds; round++) {
    const start = performance.now();
    await work(round);
    times.push(performance.now() - start);
    await sleep(150);
  }
  return times;
}

/** Linux only: the time that a process has spent on a core, in hundredths of a second. */
function ticksOf(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return Number(fields[11]) + Number(fields[12]);
}

async function benchChange(board, account) {
  const { launchBrowser } = await importSource("server/browser/launch.ts");
  const browser = await launchBrowser();
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(board.url);
  await page.locator(".card").first().waitFor();
  const file = join(board.saved, "threads", "bot-7.json");
  const times = await timed(async (round) => {
    const prompt = `Question ${round}?`;
    const question = {
      kind: "send-message",
      id: "q",
      timestampMs: Date.now(),
      message: { type: "widget", widget: { prompt } },
    };
    const said = { kind: "message", id: "p", role: "user", content: "Go on.", timestampMs: Date.now() };
    put(file, { transcript: { entries: [...account.threads["bot-7"], said, question] } });
    await page.waitForFunction(
      (words) => document.querySelector("[data-id=bot-7]").textContent.includes(words),
      prompt,
    );
  });
  await browser.close();
  row(
    "a change in a watched file, until it is on screen",
    `${Math.round(median(times))} ms; at worst ${Math.round(Math.max(...times))}`,
  );
}

export async function benchBoard() {
  const now = Date.now();
  const account = generateAccount({ bots: 50, entries: 200, now });
  const board = await startBoard(account);
  const page = await board.get("/");
  row("the whole page, gzipped", `${(gzipSync(page).length / 1000).toFixed(1)} kB`);
  const floor = median(await timed(() => board.get("/")));
  const route = async (label, path) => {
    const time = median(await timed((round) => board.get(path(round))));
    row(label, `${(time / floor).toFixed(1)} times GET / (${time.toFixed(1)} ms)`);
  };
  await route("GET /api/board, 50 bots of 200 entries", () => "/api/board");
  await route("  with the night and a bot's detail", () => "/api/board?night&bot=bot-7");
  await route(
    "  at an earlier moment",
    (round) => `/api/board?night&at=${new Date(now - (round + 1) * HOUR).toISOString()}`,
  );
  await benchChange(board, account);

  await sleep(5000);
  const before = process.platform === "linux" ? ticksOf(board.pid) : undefined;
  await sleep(IDLE_SECONDS * 1000);
  if (before !== undefined)
    row(
      `idle for ${IDLE_SECONDS} s, with a page open`,
      `${((ticksOf(board.pid) - before) / IDLE_SECONDS).toFixed(2)}% of a core`,
    );
  row("  resident memory", `${Math.round(board.mib())} MiB`);
  board.stop();
}

/** A week of 150 entries a day for each of 50 bots, fed to one board in steps, through a 200-entry window. */
export async function benchWeek() {
  const end = Date.parse("2026-12-15T08:00:00Z");
  const week = generateAccount({ bots: 50, entries: 8 * 150, hours: 8 * 24, now: end, seed: 5 });
  const until = (moment) => ({
    ...week,
    threads: Object.fromEntries(
      Object.entries(week.threads).map(([id, all]) => [id, all.filter(({ timestampMs }) => timestampMs <= moment)]),
    ),
  });
  const start = end - 7 * 24 * HOUR;
  const board = await startBoard(until(start), { capturedAt: start, window: 200 });
  const days = [];
  for (let hour = STEP_HOURS; hour <= 7 * 24; hour += STEP_HOURS) {
    const capturedAt = start + hour * HOUR;
    board.save(until(capturedAt), { capturedAt, window: 200 });
    await board.shown(`"to":"${new Date(capturedAt).toISOString()}"`);
    if (hour % 24 > 0) continue;
    await sleep(3000);
    days.push(Math.round(board.mib()));
  }
  board.stop();
  row("resident memory after each day of a simulated week", `${days.join(", ")} MiB`);
}
