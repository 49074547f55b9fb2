// Writes what a supervisor would: ledger rows at chosen times, transcripts, and the lock of a run that is alive.
import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { put } from "../../fixtures/layout.js";
import { takeLock } from "../../server/files/lock.ts";
import { putBlob } from "../../server/ledger/blobs.ts";
import { START, seal } from "../../server/ledger/row.ts";
import { localId } from "../../server/model/local-run.ts";
import { MINUTE, iso } from "../../server/model/time.ts";

export const CREW = `name: night
bots:
  - { name: Builder, agent: codex }
  - { name: Critic, agent: opencode, role: checker }
`;

/** Every time is in minutes ago. */
export function localRuns(root, onEnd = onTestFinished) {
  const dataDir = join(root, "data");
  const now = Date.now();
  const ago = (minutes) => iso(Math.round(now - minutes * MINUTE));
  let head = START;
  let ids = 0;
  mkdirSync(dataDir, { recursive: true });

  function row(minutes, entry) {
    const sealed = seal(entry, head, ago(minutes));
    head = sealed.head;
    appendFileSync(join(dataDir, "audit.jsonl"), `${sealed.line}\n`);
    put(join(dataDir, "audit.head"), { version: 1, ...head });
  }

  function transcriptIn(folder) {
    const path = join(folder, "transcript.jsonl");
    const line = (minutes, kind, text, more) => {
      const entry = { version: 1, id: `e${++ids}`, at: ago(minutes), kind, status: "done", by: "bot", text, ...more };
      mkdirSync(folder, { recursive: true });
      appendFileSync(path, `${JSON.stringify(entry)}\n`);
    };
    return { path, line };
  }

  function queue(run, minutes, { name = "Builder", task = "Mend the parser" } = {}) {
    const folder = join(dataDir, "runs", run);
    const worktree = join(root, "..", "trees", run);
    const local = {
      agent: "codex",
      repo: root,
      base: "abc",
      branch: `foreman/${run}`,
      worktree,
      brief: putBlob(dataDir, task),
    };
    const { path, line } = transcriptIn(folder);
    const step = (when, state, more) => row(when, { type: "run-state", run, state, ...more });
    let release;
    const die = () => (release = void release?.());
    const live = () => (release ??= takeLock(join(folder, "lock")));
    mkdirSync(folder, { recursive: true });
    onEnd(die);
    live();
    row(minutes, { type: "run-started", run, id: localId(name), name, task, blob: putBlob(dataDir, task), local });
    step(minutes, "queued");
    const over = (when, state, more) => (step(when, state, more), die());
    const self = {
      path,
      worktree,
      line,
      step,
      die,
      live,
      over,
      begin(when, text = task) {
        step(when, "running");
        line(when, "text", text, { by: "person" });
        return self;
      },
      finish(when, text = "Here is the change.") {
        line(when, "text", text);
        line(when, "end", "");
        over(when, "finished");
      },
      fail(when, text = "401 Unauthorized") {
        line(when, "error", text);
        over(when, "failed", { reason: text });
      },
      ask(when, status = "open") {
        line(when, "approval", "Install packages", { id: "ask", status, command: "npm install" });
        step(when, status === "open" ? "waiting" : "running");
      },
      check(when) {
        const review = `token-${++ids}`;
        live();
        step(when, "checking");
        row(when, { type: "review-requested", run, review, id: "local:critic", name: "Critic", through: ago(when) });
        const verdict = (then, word) => {
          const blob = putBlob(dataDir, { findings: [] });
          row(then, { type: "verdict", run, review, verdict: word, summary: "Read it.", checker: "Critic", blob });
          die();
        };
        return { ...transcriptIn(join(folder, "review")), verdict };
      },
    };
    return self;
  }

  return { ago, row, queue, start: (run, minutes, options) => queue(run, minutes, options).begin(minutes) };
}
