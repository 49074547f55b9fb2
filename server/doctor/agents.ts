// Whether each local member's agent is there. No agent is started, and no login is looked at.
import { explain } from "../errors.ts";
import { quote } from "../files/problems.ts";
import type { Crew, LocalSetup } from "../model/crew.ts";
import { knownAgent, launchOf } from "../workers/agents.ts";
import type { Check } from "./check.ts";

function checkAgent(member: string, setup: LocalSetup, env: NodeJS.ProcessEnv): Omit<Check, "name"> {
  try {
    const { file } = launchOf(setup, env);
    const login = knownAgent(setup.agent)?.login;
    const detail = `${member} is ready: ${setup.agent} is ${file}. Its login is not checked`;
    return { status: "ok", detail: login ? `${detail}; \`${login}\` makes one.` : `${detail}.` };
  } catch (failure) {
    const { error, fix } = explain(failure);
    return { status: "warn", detail: `for ${member}, ${error}`, fix };
  }
}

/** Warnings only: the other members work without it. */
export function checkAgents(crews: Crew[], env: NodeJS.ProcessEnv, isDemo: boolean): Check[] {
  return crews
    .flatMap(({ bots }) => bots)
    .flatMap(({ name, local }): Check[] => {
      if (!local) return [];
      const played = `${quote(name)} is played by a scripted agent under --demo, in place of ${local.agent}`;
      return [{ name: "agents", ...(isDemo ? { status: "ok", detail: played } : checkAgent(quote(name), local, env)) }];
    });
}
