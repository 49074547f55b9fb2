// The one client of the Agent Client Protocol, version 1: an agent's process, from its start to its end.
import { Readable, Writable } from "node:stream";
import { setImmediate as nextTick } from "node:timers/promises";
import {
  type AnyMessage,
  MessageTooLargeError,
  type PromptResponse,
  client,
  ndJsonStream,
} from "@agentclientprotocol/sdk";
import { execa } from "execa";
import { MIB } from "../files/text.ts";
import { SECOND } from "../model/time.ts";
import { plain } from "../text/plain.ts";
import { type Failure, endOf, failure, reported } from "./acp-failures.ts";
import { answerOf, requestOf } from "./acp-requests.ts";
import { type Session, openSession } from "./acp-session.ts";
import { Updates, grokTrouble, isWanted } from "./acp-updates.ts";
import { knownAgent } from "./agents.ts";
import { trackTree } from "./processes.ts";
import type { TurnEnd, Worker, WorkerOptions } from "./worker.ts";

const LIMITS = { handshakeMs: 90 * SECOND, steerMs: 10 * SECOND, messageBytes: 32 * MIB };
const STDERR_KEPT = 8192;
const LAST_WORDS = 400;

/** What `work` gives, or nothing once `ms` have passed. */
function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => (timer = setTimeout(() => resolve(undefined), ms)));
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

function startProcess({ launch, cwd, env, processFile }: WorkerOptions) {
  const habitual = knownAgent(launch.agent)?.envFor?.(env, { tree: cwd, model: launch.model });
  const child = execa(launch.file, launch.args, {
    cwd,
    env: { ...env, ...habitual, ...launch.env },
    extendEnv: false,
    detached: process.platform !== "win32",
    cleanup: false,
    buffer: false,
    reject: false,
  });
  const lives = () => child.exitCode === null && child.signalCode === null;
  const tree = child.pid === undefined ? undefined : trackTree(child.pid, processFile, lives);
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => (stderr = (stderr + text).slice(-STDERR_KEPT)));
  const exited = new Promise<string>((resolve) => {
    void child.then(({ originalMessage }) => resolve(`could not be started (${originalMessage})`));
    child.on("exit", (code, signal) => resolve(signal ? `was ended by ${signal}` : `exited with code ${code}`));
  });
  const drained = child.then(() => undefined);
  // Masked before it is cut, since half a secret is not known for one.
  const lastWords = () => plain(stderr).trim().slice(-LAST_WORDS);
  return { child, tree, exited, drained, lastWords };
}

function streamOf({ stdin, stdout }: { stdin: Writable; stdout: Readable }, maxMessageBytes: number) {
  const bytes = Readable.toWeb(stdout) as ReadableStream<Uint8Array>;
  const { readable, writable } = ndJsonStream(Writable.toWeb(stdin), bytes, { maxMessageBytes });
  const wanted = new TransformStream<AnyMessage, AnyMessage>({
    transform(message, next) {
      if (isWanted(message)) next.enqueue(message);
    },
  });
  return { readable: readable.pipeThrough(wanted), writable };
}

export function startWorker(options: WorkerOptions, limits: Partial<typeof LIMITS> = {}): Worker {
  const { handshakeMs, steerMs, messageBytes } = { ...LIMITS, ...limits };
  const name = options.launch.agent;
  const { child, tree, exited, drained, lastWords } = startProcess(options);
  const updates = new Updates();
  let session: Session | undefined;
  /** A steer may be a second prompt, and then the turn is over when both are. */
  let turn: { prompts: Promise<PromptResponse>[]; over: AbortController } | undefined;
  let ending: Promise<void> | undefined;

  const connection = client({ name: "foreman" })
    .onNotification("session/update", ({ params }) => {
      // Before the session is open, it is history being replayed.
      const update = session && updates.read(params.update);
      if (update) options.onUpdate(update);
    })
    .onNotification("_x.ai/session_notification", grokTrouble, ({ params }) => {
      if (session && params) options.onUpdate(params);
    })
    .onRequest("session/request_permission", async ({ params, signal }) => {
      if (!turn || ending) return answerOf([], false);
      const withdrawn = AbortSignal.any([signal, turn.over.signal]);
      const dropped = new Promise<false>((resolve) => withdrawn.addEventListener("abort", () => resolve(false)));
      const request = requestOf(params.toolCall, updates.calls.get(params.toolCall.toolCallId));
      const allowed = await Promise.race([options.onRequest(request, withdrawn).catch(() => false), dropped]);
      if (!withdrawn.aborted) updates.denied = !allowed;
      return answerOf(withdrawn.aborted ? [] : params.options, allowed);
    })
    .connect(streamOf(child, messageBytes));
  const { agent } = connection;
  // A tool that outlives the agent may hold its pipes open.
  void exited.then(() => within(SECOND / 2, drained)).then(() => connection.close());

  const withLastWords = (what: string) => failure([`${name} ${what}`, lastWords()].filter(Boolean).join(": "), true);

  async function explain(error: unknown): Promise<Failure> {
    if (error instanceof MessageTooLargeError) return failure(`${name} sent a message that is too large`, false);
    if (!connection.signal.aborted) return reported(name, error);
    await within(SECOND, drained);
    const how = (await within(0, exited)) ?? "closed its output";
    return { ...withLastWords(how), retry: child.pid !== undefined };
  }

  const ready: Worker["ready"] = within(handshakeMs, openSession(agent, options)).then(async (opened) => {
    if (!opened) return withLastWords(`opened no session in ${handshakeMs / SECOND} s`);
    await nextTick();
    session = opened;
    return { session: opened.id, resumed: opened.resumed };
  }, explain);

  const say = (sessionId: string, text: string) => ({ sessionId, prompt: [{ type: "text" as const, text }] });

  async function prompt(text: string): Promise<TurnEnd> {
    const opened = await ready;
    if (ending) return { how: "cancelled" };
    if ("how" in opened) return opened;
    updates.beginTurn();
    const prompts = [agent.request<PromptResponse>("session/prompt", say(opened.session, text))];
    const over = new AbortController();
    turn = { prompts, over };
    try {
      let stopReason = "";
      for (const answer of prompts) stopReason = (await answer)?.stopReason;
      // Updates that came just before the answer are still on their way through the SDK.
      await nextTick();
      if (ending || (updates.denied && knownAgent(name)?.endsAtDenial)) return { how: "cancelled" };
      return updates.failure === undefined
        ? endOf(name, stopReason)
        : reported(name, updates.failure || "it gave no reason");
    } catch (error) {
      return ending ? { how: "cancelled" } : await explain(error);
    } finally {
      turn = undefined;
      over.abort();
    }
  }

  async function steer(text: string): Promise<boolean> {
    if (!session?.steer || !turn || ending) return false;
    if (session.steer === "prompt") {
      const answer = agent.request<PromptResponse>("session/prompt", say(session.id, text));
      answer.catch(() => undefined);
      turn.prompts.push(answer);
      return true;
    }
    const taken =
      session.steer === "interject"
        ? agent.request("_x.ai/interject", { sessionId: session.id, text }).then(() => true)
        : agent
            .request<{ outcome?: string } | null>("_session/steering", {
              ...say(session.id, text),
              // Or else a steer that comes just too late starts a turn that nobody watches.
              _meta: { steering: { idleBehavior: "promptRequired" } },
            })
            .then((answer) => answer?.outcome !== "promptRequired" && answer?.outcome !== "failed");
    return (await within(steerMs, taken).catch(() => false)) ?? false;
  }

  async function leave(): Promise<void> {
    if (session && turn) {
      const { prompts, over } = turn;
      const sent = agent.notify("session/cancel", { sessionId: session.id });
      over.abort();
      await Promise.allSettled([sent, ...prompts]);
    }
    child.stdin.end();
    await exited;
  }

  async function terminate(graceMs: number): Promise<void> {
    await within(graceMs, leave());
    await tree?.end();
    connection.close();
    for (const pipe of [child.stdin, child.stdout, child.stderr]) pipe.destroy();
  }

  return { ready, prompt, steer, terminate: (graceMs) => (ending ??= terminate(graceMs)) };
}
