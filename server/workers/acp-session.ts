// The handshake: a session, new or carried on, in the mode that asks and with the model that was chosen.
import {
  type ClientContext,
  type LoadSessionResponse,
  type NewSessionResponse,
  RequestError,
} from "@agentclientprotocol/sdk";
import * as z from "zod";
import { Unfit, wordsOf } from "./acp-failures.ts";
import { type Habits, knownAgent } from "./agents.ts";
import type { WorkerOptions } from "./worker.ts";

export interface Session {
  id: string;
  resumed: boolean;
  steer: Habits["steer"] | "steering";
}

const steerable = z.object({ steering: z.object({ supported: z.literal(true) }) });

/** Sets the mode or the model, by a config option where the agent has one, and else by the older methods. */
async function choose(
  agent: ClientContext,
  sessionId: string,
  { configOptions }: LoadSessionResponse,
  what: "mode" | "model",
  value: string,
): Promise<void> {
  const option = configOptions?.find(({ id, category }) => (category ?? id) === what);
  try {
    if (!option) await agent.request(`session/set_${what}`, { sessionId, [`${what}Id`]: value });
    else if (option.currentValue !== value) {
      await agent.request("session/set_config_option", { sessionId, configId: option.id, value });
    }
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    throw new Unfit(`does not take the ${what} "${value}": ${wordsOf(error)}`);
  }
}

export async function openSession(agent: ClientContext, { launch, cwd, session }: WorkerOptions): Promise<Session> {
  const habits: Habits = knownAgent(launch.agent) ?? {};
  const hello = await agent.request("initialize", { protocolVersion: 1, clientCapabilities: {} });
  if (hello.protocolVersion !== 1) throw new Unfit(`speaks version ${hello.protocolVersion} of ACP, and foreman 1`);
  const place = { cwd, mcpServers: [], _meta: habits.sessionMeta };

  async function carryOn(sessionId: string) {
    const { sessionCapabilities, loadSession } = hello.agentCapabilities ?? {};
    const method = sessionCapabilities?.resume ? "session/resume" : loadSession ? "session/load" : undefined;
    try {
      return method && { ...(await agent.request(method, { ...place, sessionId })), sessionId };
    } catch (error) {
      // It no longer has that session.
      if (error instanceof RequestError) return undefined;
      throw error;
    }
  }

  const old = session === undefined ? undefined : await carryOn(session);
  const opened = old ?? (await agent.request<NewSessionResponse>("session/new", place));
  const id = opened.sessionId;
  if (typeof id !== "string") throw new Unfit("gave its session no id");
  if (launch.model !== undefined) await choose(agent, id, opened, "model", launch.model);
  if (habits.mode !== undefined) await choose(agent, id, opened, "mode", habits.mode);
  return {
    id,
    resumed: old !== undefined,
    steer: steerable.safeParse(hello._meta).success ? "steering" : habits.steer,
  };
}
