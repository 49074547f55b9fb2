// A workspace with a worker and a checker on the simulated account, and the commands run on it in this process.
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { says } from "../../fixtures/entries.ts";
import { recordsIn } from "../../server/monitor/records.ts";
import { workspaceAt } from "../../server/workspace/workspace.ts";
import { put } from "../support/scratch.js";
import { rig } from "../sync/rig.js";
import { commandsIn } from "./command.js";

export { Killed } from "../sync/rig.js";
export { expectRefusal } from "./command.js";

const sessions = vi.hoisted(() => new Map());
vi.mock("../../server/commands/session.ts", () => ({ sessionOf: (flags) => sessions.get(flags.C)() }));
// Pauses between looks at a thread are cut short.
vi.mock("node:timers/promises", () => ({ setTimeout: () => new Promise((done) => setTimeout(done, 1)) }));

export const ADA = { id: "ada", name: "Ada" };
export const CHECKER = { id: "checker", name: "Checker" };
const BO = { id: "bo", name: "Bo" };

const CREW = `name: shop
groups: []
bots:
  - { name: Ada, instructions: Work., needs_approval: [publish] }
  - { name: Checker, instructions: Check., role: checker }
  - { name: Bo, instructions: Work. }
  - { name: Absent, instructions: Work. }
  - { name: Local, agent: codex }
`;

export const SECRET = ["ghp", "Zq8rT2vX5mK9pL3nB7cW1yH4jD6fG0sAe2Ru"].join("_");

export const answer = (review, verdict = "approve", more) =>
  JSON.stringify({ review, verdict, summary: "I looked.", findings: [], ...more });

export const now = (words, extra) => says(Date.now(), words, extra);

/** Moves the calendar on, for the rest of the test. */
export function later(minutes) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + minutes * 60_000 });
  onTestFinished(() => vi.useRealTimers());
}

export function shop({ files, ...state } = {}) {
  const bots = [ADA, CHECKER, BO].map((bot) => ({ ...bot, isGroup: false, memberIds: [] }));
  const agents = [...bots, { id: "floor", name: "Floor", isGroup: true, memberIds: ["ada", "checker"] }];
  const base = rig({ agents, files: { "crews/shop.yaml": CREW, ...files }, ...state });
  const { root, account, hooks, ledger } = base;
  sessions.set(root, base.open);
  const { run, json } = commandsIn(root);
  const specPath = join(root, "spec.json");

  const post = (id, ...entries) =>
    (account.threads[id] ??= []).push(...entries.map((entry) => ({ ...entry, id: randomUUID() })));
  /** What foreman sent to a bot. */
  const sent = (id) =>
    (account.threads[id] ?? []).flatMap(({ content = "", fromAgent }) =>
      !fromAgent && /^(?:run|review): /.test(content) ? content : [],
    );
  const tokens = (id = "checker") => sent(id).map((text) => /^review: (\w+)/.exec(text)[1]);

  const self = {
    ...base,
    run,
    json,
    post,
    sent,
    tokens,
    specPath,
    sends: () => base.writes().filter(({ method }) => method === "sendPrompt").length,
    rows: async (type) => (await ledger.rows()).filter((row) => row.type === type),
    records: () => recordsIn(workspaceAt(root))(),
    add: (description = "The notes exist", ...flags) =>
      json("spec", "add", description, "--steps", "They name each change|They are short", ...flags),
    editSpec: (edit) => {
      const file = JSON.parse(readFileSync(specPath, "utf8"));
      edit(file.entries);
      put(specPath, file);
    },
    /** Ada is given a task, and reports. Gives the run. */
    work: async (spec, report = "Done. The notes are written.") => {
      const flags = spec ? ["--spec", String(spec)] : ["--no-spec"];
      const { run: id } = await json("dispatch", "Ada", "Write the notes", ...flags);
      post("ada", now(report));
      return id;
    },
    /** `reply(token, request)` runs once the request has landed. Words that it gives are the checker's own. */
    verify: async (args, reply = () => [], checker = "checker") => {
      hooks.step = (step) => {
        if (step !== "after sendPrompt") return;
        const replies = [reply(tokens(checker).at(-1), sent(checker).at(-1))].flat();
        post(checker, ...replies.map((each) => (typeof each === "string" ? now(each) : each)));
      };
      return json("verify", "--wait", "0", ...[args].flat()).finally(() => delete hooks.step);
    },
    /** Takes an entry all the way to passing. */
    finish: async (spec) => {
      await self.verify(await self.work(spec), (token) => answer(token));
      return json("spec", "pass", String(spec));
    },
  };
  return self;
}
