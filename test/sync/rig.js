// Plan and apply in this process. The subprocess is replaced, but arguments still pass through the simulated gbot.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { vi } from "vitest";
import { faultOfCall, respond } from "../../fixtures/account/faults.ts";
import { runGbot } from "../../fixtures/account/run.ts";
import { NoAnswer, failureOf } from "../../server/account/failure.ts";
import { parseJson } from "../../server/files/json.ts";
import { Ledger } from "../../server/ledger/ledger.ts";
import { apply } from "../../server/sync/apply.ts";
import { review } from "../../server/sync/review.ts";
import { openSession } from "../../server/workspace/session.ts";
import { viewOf } from "../../server/sync/view.ts";
import { workspaceAt } from "../../server/workspace/workspace.ts";
import { put, scratch } from "../support/scratch.js";

vi.mock("../../server/account/gbot.ts", () => ({ openGbot: async (program) => program.gbot }));
// A kill here never falls inside a write to a file, so waiting for the disk would prove nothing.
vi.mock("../../server/files/whole.ts", async (original) => ({
  ...(await original()),
  writeWhole: (await import("node:fs")).writeFileSync,
}));

/** Nothing in foreman catches this, so it ends an apply where it stands, as a kill does. */
export class Killed extends Error {}

/** The faults of gbot's process, as they reach foreman. */
const PROCESS_FAULTS = {
  hang: () => new NoAnswer("gbot gave no answer", "Try again."),
  "no-login": () => failureOf("", "No login"),
  garbage: () => failureOf("", "not valid JSON"),
};

/**
 * `hooks.step(name)` is called before and after each host call and each append to the ledger, and may throw.
 * `hooks.fault(method)` may name a fault for a host call, besides those in the account.
 */
export function rig({ files = {}, config = {}, ...state }) {
  const root = scratch({ "foreman.config.json": config, ...files });
  const account = structuredClone({ dialect: "0.2", agents: [], threads: {}, faults: [], ...state });
  const hooks = {};
  const calls = [];
  const counts = new WeakMap();
  const count = (fault) => counts.set(fault, (counts.get(fault) ?? -1) + 1).get(fault);

  async function host(method, request) {
    hooks.step?.(`before ${method}`);
    const fault = hooks.fault?.(method) ?? faultOfCall(account, method, request, count);
    if (PROCESS_FAULTS[fault]) throw PROCESS_FAULTS[fault]();
    calls.push({ method, id: request.id });
    const reply = respond(account, method, request, fault);
    hooks.step?.(`after ${method}`);
    return reply;
  }

  const gbot = {
    dialect: account.dialect,
    async call(command, args, schema) {
      const [words, flags] = [command.split(" "), ["--json", "--gateway"]];
      const argv = account.dialect === "0.4" ? [...words, ...flags, ...args] : [...flags, ...words, ...args];
      const { stdout, stderr, exitCode } = await runGbot(account.dialect, argv, host);
      if (exitCode !== 0) throw failureOf(command, stderr);
      return parseJson(stdout, schema, `the output of gbot ${command}`, "Try again.");
    },
  };

  const workspace = { ...workspaceAt(root), simulated: { file: "gbot", gbot } };
  const ledger = new Ledger(workspace.dataDir);
  async function open() {
    const session = await openSession(workspace);
    session.ledger.append = async (...entries) => {
      const row = typeof entries[0].state === "string" ? entries[0].state : entries[0].type;
      hooks.step?.(`before the row ${row}`);
      await ledger.append(...entries);
      hooks.step?.(`after the row ${row}`);
    };
    return session;
  }

  return {
    root,
    account,
    hooks,
    ledger,
    open,
    writes: () => calls.filter(({ method }) => !/^(list|get)/.test(method)),
    bindings: () => JSON.parse(readFileSync(join(workspace.dataDir, "bindings.json"), "utf8")),
    declare: (more) => Object.entries(more).map(([path, value]) => put(join(root, path), value)),
    /** The states that each effect went through. */
    async effects() {
      const effects = new Map();
      for (const { type, effect, state } of await ledger.rows())
        if (type === "effect") effects.set(effect, [...(effects.get(effect) ?? []), state]);
      return [...effects.values()];
    },
    async plan(options) {
      const session = await open();
      return viewOf(session, await review(session, { prune: false, rebind: false, ...options }), Date.now());
    },
    apply: async (options) => apply(await open(), { show() {}, progress() {}, pauses: [0, 0], lateMs: 0, ...options }),
  };
}
