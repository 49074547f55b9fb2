// Seeded folders of session logs, of very unequal sizes, with subagents, loops, stalls and errors among them.
import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { claudeScribe, codexScribe } from "./local-rows.mjs";
import { writer } from "./local-words.mjs";

const HOUR = 3_600_000;
const SCRIBES = { claude: claudeScribe, codex: codexScribe };

/** `calls` a turn and `lines` a result are medians. `newer` has the later key order, and progress rows. */
export const SHAPES = {
  coding: { seed: 1, calls: 8, lines: 40, images: 0.003, talk: 0.4, newer: false },
  talkative: { seed: 2, calls: 3, lines: 12, images: 0.01, talk: 0.8, newer: true },
};

function writeSession(dir, agent, shape, w, { bytes, end, parent, cwd = `/home/dev/code/${w.noun()}` }) {
  const id = w.uuid();
  const rows = [];
  let [size, elapsed] = [0, 0];
  /** A row's time is known only once the session's length is, so a mark of the same length stands for it. */
  const mark = "T".repeat(24);
  function write(rowAt) {
    const text = JSON.stringify(rowAt(mark));
    size += Buffer.byteLength(text) + 1;
    rows.push({ text, at: (elapsed += w.around(1500)) });
  }
  const scribe = SCRIBES[agent](w, { id, cwd, parent, write }, shape);
  const helpers = [];
  for (let room = bytes; size < room;) {
    elapsed += w.around(60_000);
    scribe.ask(w.request());
    for (let calls = w.around(shape.calls); calls > 0 && size < room; calls--) {
      if (w.random() < 0.3) scribe.think(w.thought());
      if (w.random() < shape.talk) scribe.remark(w.remark());
      scribe.call(w.random() < 0.002 ? 4 : 1, true);
    }
    if (!parent && w.random() < 0.08 && room - size > 100_000) {
      helpers.push(elapsed);
      room -= 100_000;
    }
    const fate = size < room ? 1 : w.random();
    if (fate < 0.1) scribe.call(1, false);
    else if (fate < 0.15) scribe.fail("API Error: 529 Overloaded");
    else scribe.answer(w.answer());
  }
  const timeOf = (at) => end - elapsed + at;
  const path = join(dir, scribe.file);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(
    path,
    rows.map(({ text, at }) => `${text.replace(mark, new Date(timeOf(at)).toISOString())}\n`).join(""),
  );
  utimesSync(path, end / 1000, end / 1000);
  for (const at of helpers) writeSession(dir, agent, shape, w, { bytes: 100_000, end: timeOf(at), parent: id, cwd });
}

/** `recent` of the sessions ended in the last twelve hours, and the rest in the month before this shift. */
export function writeLogs(dir, { agent, shape, sessions, recent, bytes, now }) {
  const w = writer(shape.seed);
  const weights = Array.from({ length: sessions }, () => w.around(100, 1.1));
  // The recent ones have their fair share of the bytes, whatever the seed.
  const shareOf = (index) => {
    const group = index < recent ? weights.slice(0, recent) : weights.slice(recent);
    return (weights[index] / group.reduce((sum, weight) => sum + weight)) * (group.length / sessions);
  };
  for (let index = 0; index < sessions; index++) {
    const ago = index < recent ? w.random() * 12 * HOUR : (25 + w.random() * 29 * 24) * HOUR;
    writeSession(dir, agent, shape, w, { bytes: bytes * shareOf(index), end: Math.round(now - ago) });
  }
}
