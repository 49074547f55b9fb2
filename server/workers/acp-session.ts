// The handshake: a session, new or carried on, in the mode that asks and with the model that was chosen.
import { type ClientContext, type NewSessionResponse, RequestError } from "@agentclientprotocol/sdk";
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

type Opened = NewSessionResponse & { models?: unknown };

const optionFor = (what: string, { configOptions }: Pick<Opened, "configOptions">) =>
  configOptions?.find(({ id, category }) => (category ?? id) === what);

const offers = (what: "mode" | "model", opened: Opened) => Boolean(optionFor(what, opened) ?? opened[`${what}s`]);

/** By a config option where the agent has one, and else by the older methods. Gives the value that now holds. */
async function choose(agent: ClientContext, opened: Opened, what: "mode" | "model", value: string): Promise<unknown> {
  const { sessionId } = opened;
  const option = optionFor(what, opened);
  if (option?.currentValue === value) return value;
  try {
    const answer = await agent.request<Pick<Opened, "configOptions"> | null>(
      option ? "session/set_config_option" : `session/set_${what}`,
      option ? { sessionId, configId: option.id, value } : { sessionId, [`${what}Id`]: value },
    );
    return optionFor(what, answer ?? {})?.currentValue ?? value;
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    throw new Unfit(`does not take the ${what} "${value}": ${wordsOf(error)}`);
  }
}

async function setUp(agent: ClientContext, opened: Opened, model: string | undefined, habits: Habits): Promise<void> {
  if (model !== undefined) {
    if (!offers("model", opened)) throw new Unfit(`offers no choice of model, so it cannot be given "${model}"`);
    const held = await choose(agent, opened, "model", model);
    if (held !== model && !habits.renamesModels)
      throw new Unfit(`took ${JSON.stringify(held)} for the model "${model}"`);
  }
  const { mode } = habits;
  if (mode !== undefined && offers("mode", opened) && (await choose(agent, opened, "mode", mode)) !== mode) {
    throw new Unfit(`does not keep to the mode "${mode}", in which it asks before it acts`);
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
  await setUp(agent, opened, launch.model, habits);
  return {
    id,
    resumed: old !== undefined,
    steer: steerable.safeParse(hello._meta).success ? "steering" : habits.steer,
  };
}
