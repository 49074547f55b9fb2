// A workspace whose `feature` is one phase with a gate, and its bot.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { isLocked } from "../../server/files/lock.ts";
import { workflowsDir } from "../../server/folds/workflow-lock.ts";
import { until } from "../support/bin.js";
import { localCrew, writes } from "../support/local.js";
import { CHAT, OWNER, botApi } from "./bot-api.js";

export const SETTINGS = { tokenEnv: "FOREMAN_ALERT_BOT", chatId: CHAT, users: [OWNER] };
export const GATE = /waits for your approval/;

const PLAN = { name: "plan", bot: "builder", prompt: "Plan: {{request}}", artifact: "plan.md", approval: true };

/** The process that carries a workflow on outlives the bot, and may still be tidying up when a test ends. */
export function outwait(root) {
  const dir = workflowsDir(join(root, "data"));
  const locks = () => (existsSync(dir) ? readdirSync(dir).filter((name) => name.endsWith(".lock")) : []);
  onTestFinished(() => until(() => !locks().some((name) => isLocked(join(dir, name)))));
}

export async function listening(space, ...flags) {
  const started = space.start(...flags, "telegram");
  await until(() => started.output.stdout.includes("@Crew_bot") || started.child.exitCode !== null);
  return { ...started, kill: () => started.child.kill("SIGKILL") && started.ended };
}

export async function chat({ telegram = SETTINGS, phase, builder = [writes("plan.md", "The plan.\n")], ...rest } = {}) {
  const api = await botApi();
  const files = { "crews/workflows/feature.yaml": JSON.stringify({ phases: [{ ...PLAN, ...phase }] }) };
  const space = localCrew({ builder, config: { telegram }, files, ...rest });
  Object.assign(space.env, api.env);
  outwait(space.dir);
  const decisions = () => space.rows("workflow-decision").map(({ decision, by }) => `${decision} by ${by}`);
  return { api, space, decisions, listen: () => listening(space) };
}
