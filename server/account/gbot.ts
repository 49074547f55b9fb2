// The gbot subprocess, in its three dialects. Only read.ts and write.ts may call it.
import { dirname } from "node:path";
import { execa, execaSync } from "execa";
import { onExit } from "signal-exit";
import type * as z from "zod";
import { ForemanError } from "../errors.ts";
import { parseJson } from "../files/json.ts";
import { taskkillOf } from "../files/taskkill.ts";
import { MIB } from "../files/text.ts";
import { SECOND } from "../model/time.ts";
import { NoAnswer, failureOf } from "./failure.ts";
import { type GbotProgram, INSTALL_GBOT } from "./locate.ts";
import { timeoutSeconds } from "./timeout.ts";

export type Dialect = "0.2" | "0.3" | "0.4";

export interface Gbot {
  dialect: Dialect;
  /**
   * Runs `command` (such as "bots list") with `args`, and checks what it prints. A write passes its lock as `inherit`:
   * gbot holds that while it lives, and is left to finish if foreman exits.
   */
  call<T>(command: string, args: string[], schema: z.ZodType<T>, options?: { inherit?: number }): Promise<T>;
}

const MAX_OUTPUT = 64 * MIB;
const HAS_PROCESS_GROUPS = process.platform !== "win32";
const FLAGS = ["--json", "--gateway"];

function environmentFor(program: GbotProgram): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = { ...process.env, ...program.env, GROK_BOT_HISTORY: "off", NO_COLOR: "1" };
  delete env.FORCE_COLOR;
  delete env.CODEX_THREAD_ID; // it alters prompts
  if (env.NODE_ENV === "test") delete env.NODE_ENV; // it blocks real hosts
  return env;
}

/** Runs a program to its end, or gives nothing once it has been ended at its deadline. */
async function runWithin(seconds: number, program: GbotProgram, argv: string[], inherit: number | undefined) {
  const child = execa(program.file, [...(program.args ?? []), ...argv], {
    // Never the workspace, whose files could steer a version manager or a shell.
    cwd: dirname(program.file),
    env: environmentFor(program),
    extendEnv: false,
    // execa's types know descriptors only up to 9.
    stdio: ["ignore", "pipe", "pipe", (inherit ?? "ignore") as "ignore"],
    reject: false,
    maxBuffer: MAX_OUTPUT,
    // A process group of its own: behind a wrapper script, the real gbot is a grandchild.
    detached: HAS_PROCESS_GROUPS,
    cleanup: false,
  });
  const kill = () => {
    try {
      if (child.pid && HAS_PROCESS_GROUPS) process.kill(-child.pid, "SIGKILL");
      else if (child.pid && child.exitCode === null) execaSync(...taskkillOf(child.pid));
    } catch {
      // it has just ended
    }
  };
  let late = false;
  const deadline = setTimeout(() => {
    late = true;
    kill();
    // Whatever escaped the kill would hold the pipes open for ever.
    for (const pipe of [child.stdout, child.stderr]) pipe.destroy();
  }, seconds * SECOND);
  // Killing a write would not call it back from the host, only free the lock that tells of it.
  const forget = inherit === undefined ? onExit(kill) : undefined;
  const result = await child;
  clearTimeout(deadline);
  forget?.();
  return late ? undefined : result;
}

async function run(program: GbotProgram, command: string, argv: string[], inherit?: number): Promise<string> {
  const seconds = timeoutSeconds();
  const result = await runWithin(seconds, program, argv, inherit);
  if (!result) {
    throw new NoAnswer(
      `gbot ${command} gave no answer in ${seconds} s`,
      "Check the network and that the account's computer is awake. FOREMAN_GBOT_TIMEOUT allows more seconds.",
    );
  }
  if (result.failed) throw failureOf(command, result.stderr || result.stdout || result.originalMessage || "");
  if (!result.stdout.trim()) {
    throw new ForemanError(
      `gbot ${command} printed nothing`,
      "gbot 0.4 and later does that on a Node older than 22.19: upgrade the Node that runs it.",
    );
  }
  return result.stdout;
}

function dialectOf(help: string, file: string): Dialect {
  if (/^gbot v?\d+\.\d+/m.test(help)) return "0.4";
  if (/^gbot - /m.test(help)) return /\bhistory\b/.test(help) ? "0.3" : "0.2";
  throw new ForemanError(`${file} is no gbot that foreman knows`, INSTALL_GBOT);
}

/** Finds the dialect by a bare `--help`, the one probe that no version takes for a command. */
export async function openGbot(program: GbotProgram): Promise<Gbot> {
  const dialect = dialectOf(await run(program, "--help", ["--help"]), program.args?.at(-1) ?? program.file);
  return {
    dialect,
    async call(command, args, schema, { inherit } = {}) {
      // Without --gateway, a gbot that has no login reads a local folder in silence.
      const words = command.split(" ");
      const argv = dialect === "0.4" ? [...words, ...FLAGS, ...args] : [...FLAGS, ...words, ...args];
      const fix = "The host may have sent an empty reply. Try again; if it lasts, upgrade gbot.";
      return parseJson(await run(program, command, argv, inherit), schema, `the output of gbot ${command}`, fix);
    },
  };
}
