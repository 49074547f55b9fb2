// What foreman knows of each coding agent. Nothing here starts a program, since doctor reads it too.
import { ForemanError } from "../errors.ts";
import { findProgram } from "../files/program.ts";
import { behindShim } from "../files/shim.ts";
import type { LocalSetup } from "../model/crew.ts";
import {
  CLAUDE_SESSION,
  type Env,
  GROK_SESSION,
  type Work,
  claudeEnv,
  codexEnv,
  opencodeEnv,
} from "./agent-settings.ts";
import type { Launch } from "./worker.ts";

export interface Habits {
  /** The session mode in which it asks before it acts. An agent that has modes, but not this one, is not used. */
  mode?: string;
  /** How it is steered, where it does not advertise that. */
  steer?: "prompt" | "interject";
  /** At a denial it ends its turn as if the work were done. */
  endsAtDenial?: boolean;
  /** It reports a model by its short name, whichever name chose it. */
  renamesModels?: boolean;
  /** Added to its environment. */
  envFor?: (env: Env, work: Work) => Env;
  /** Sent as `_meta` when a session opens. */
  sessionMeta?: Record<string, unknown>;
}

interface Known extends Habits {
  command: [string, ...string[]];
  install: string;
  needs?: string;
  login: string;
}

const AGENTS = new Map(
  Object.entries<Known>({
    codex: {
      command: ["codex-acp"],
      envFor: codexEnv,
      mode: "read-only",
      install: "npm install -g @agentclientprotocol/codex-acp @openai/codex",
      login: "codex login",
    },
    opencode: {
      command: ["opencode", "acp"],
      envFor: opencodeEnv,
      steer: "prompt",
      endsAtDenial: true,
      install: "npm install -g opencode-ai",
      login: "opencode auth login",
    },
    claude: {
      command: ["claude-agent-acp"],
      mode: "default",
      renamesModels: true,
      envFor: claudeEnv,
      sessionMeta: CLAUDE_SESSION,
      install: "npm install -g @agentclientprotocol/claude-agent-acp @anthropic-ai/claude-code",
      needs: "Node 22 or later",
      login: "claude auth login",
    },
    grok: {
      command: ["grok", "agent", "--no-leader", "stdio"],
      steer: "interject",
      sessionMeta: GROK_SESSION,
      install: "npm install -g @xai-official/grok",
      login: "grok login",
    },
  }),
);

export const knownAgent = (agent: string): Readonly<Known> | undefined => AGENTS.get(agent.toLowerCase());

/** A member's `command` replaces the program and its arguments, and the agent's name still picks the rest. */
export function launchOf({ agent, model, command }: LocalSetup, env: NodeJS.ProcessEnv = process.env): Launch {
  const known = knownAgent(agent);
  const [program, ...args] = command ?? known?.command ?? [];
  if (program === undefined) {
    throw new ForemanError(
      `foreman does not know how to start the agent "${agent}"`,
      `Use one of ${[...AGENTS.keys()].join(", ")}, or give the member the \`command\` of an ACP agent.`,
    );
  }
  const file = findProgram(program, env);
  if (file === undefined) {
    throw new ForemanError(
      `the agent ${agent} is not installed: there is no program ${program}`,
      known && !command
        ? `Run \`${known.install}\`${known.needs ? ` on ${known.needs}` : ""}, then \`${known.login}\`.`
        : "Install it, or correct the member's `command`.",
    );
  }
  const real = behindShim(file);
  return { agent, file: real.file, args: [...real.args, ...args], env: {}, model };
}
