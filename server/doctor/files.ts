import { join } from "node:path";
import { loadConfig } from "../config/load.ts";
import { explain } from "../errors.ts";
import { type Crew, describeProblem } from "../model/crew.ts";
import type { Config } from "../model/settings.ts";
import { declaredIn } from "../monitor/monitor.ts";
import { plural } from "../text/plural.ts";
import { CONFIG_FILE } from "../workspace/workspace.ts";
import type { Check } from "./check.ts";
import { checkWorkflows } from "./workflows.ts";

function checkConfig(root: string): { check: Check; config: Config } {
  try {
    return { config: loadConfig(root), check: { name: "config", status: "ok", detail: join(root, CONFIG_FILE) } };
  } catch (failure) {
    const { error, fix } = explain(failure);
    return { config: loadConfig(undefined), check: { name: "config", status: "fail", detail: error, fix } };
  }
}

/** The config, crews and hooks. Where the config is broken, the defaults stand in so that the rest can be checked. */
export async function checkFiles(
  root: string | undefined,
): Promise<{ checks: Check[]; config: Config; crews: Crew[] }> {
  if (root === undefined) {
    const detail = `no ${CONFIG_FILE} here or above, so the defaults apply and no crew is declared`;
    const check: Check = { name: "config", status: "warn", detail, fix: "To declare crews, run `foreman init`." };
    return { config: loadConfig(undefined), crews: [], checks: [check] };
  }
  const { check, config } = checkConfig(root);
  const { crews, problems } = await declaredIn(root, config);
  const loaded = crews.map(({ file, bots, groups }): Check => ({
    name: "crews",
    status: "ok",
    detail: `${file}: ${plural(bots.length, "bot")}, ${plural(groups.length, "group")}`,
  }));
  const faults = problems.map((problem): Check => ({
    name: "crews",
    status: problem.severity === "error" ? "fail" : "warn",
    detail: describeProblem(problem),
  }));
  const none: Check[] =
    loaded.length + faults.length === 0 ? [{ name: "crews", status: "ok", detail: "none declared" }] : [];
  const hooks = config.hooks ? (await import("./hooks.ts")).checkHooks(config.hooks, crews, process.env) : [];
  const workflows = checkWorkflows(root, crews);
  return { config, crews, checks: [check, ...loaded, ...faults, ...none, ...workflows, ...hooks] };
}
