// The commands of specs and runs in this process, from their arguments to what they print.
import { AsyncLocalStorage } from "node:async_hooks";
import { Command } from "commander";
import { afterEach, beforeEach, expect, vi } from "vitest";
import { ForemanError } from "../../server/errors.ts";
import { addDispatch, addRun, addVerify } from "../../server/usage/runs.ts";
import { addSpec } from "../../server/usage/spec.ts";

const current = new AsyncLocalStorage();

// Commands may run side by side, so each one's output and exit code are kept apart.
vi.mock("../../server/usage/loading.ts", () => ({
  loading: (load) =>
    async function () {
      current.getStore().code = await (await load()).run(this.optsWithGlobals(), ...this.processedArgs);
    },
}));

let spies;
beforeEach(() => {
  spies = ["stdout", "stderr"].map((name) =>
    vi.spyOn(process[name], "write").mockImplementation((text) => {
      if (current.getStore()) current.getStore()[name] += text;
      return true;
    }),
  );
});
afterEach(() => spies.forEach((spy) => spy.mockRestore()));

export function commandsIn(root) {
  async function run(...args) {
    const program = new Command().exitOverride().option("-C <dir>").option("--json").option("--now <time>");
    for (const add of [addSpec, addVerify, addDispatch, addRun]) add(program);
    const result = { stdout: "", stderr: "" };
    try {
      await current.run(result, () => program.parseAsync(["-C", root, ...args], { from: "user" }));
    } catch (error) {
      if (!(error instanceof ForemanError)) throw error;
      Object.assign(result, { code: error.exitCode, stderr: `${error.message}\n${error.fix}` });
    }
    return result;
  }
  async function json(...args) {
    const { stdout, stderr, code } = await run("--json", ...args);
    if (!stdout) throw new Error(`foreman ${args.join(" ")} exited ${code}: ${stderr}`);
    return { ...JSON.parse(stdout), code };
  }
  return { run, json };
}

export function expectRefusal({ code, stdout, stderr }, reason) {
  expect(stderr).toMatch(/^REFUSED: /);
  expect(stderr).toMatch(reason);
  expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
}
