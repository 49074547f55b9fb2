// What an agent tells of its work, as foreman's updates.
import type { AnyMessage, SessionUpdate, ToolCallUpdate } from "@agentclientprotocol/sdk";
import * as z from "zod";
import type { Update } from "./worker.ts";

const MAX_CALLS = 200;
const MAX_PRINTED = 16_000;

const READ = [
  "agent_message_chunk",
  "agent_thought_chunk",
  "plan",
  "tool_call",
  "tool_call_update",
  "session_info_update",
];
const readable = z.object({ update: z.object({ sessionUpdate: z.enum(READ) }) });

/** The SDK complains on foreman's own stderr of a line that is no message, and of a kind of update that it does not know. */
export function isWanted(message: AnyMessage): boolean {
  if (!("method" in message)) return "id" in message && message.id !== null;
  return message.method !== "session/update" || readable.safeParse(message.params).success;
}

const grokRetry = z.object({
  update: z.object({
    sessionUpdate: z.literal("retry_state"),
    reason: z.string(),
  }),
});

/** Grok tells of its retries in a notification of its own. */
export function grokTrouble(params: unknown): Update | undefined {
  const text = grokRetry.safeParse(params).data?.update.reason;
  return text === undefined ? undefined : { type: "trouble", text };
}

/** Codex gives what a command prints only here, piece by piece. */
const codexOutput = z.object({ terminal_output_delta: z.object({ data: z.string() }) });

type Call = ToolCallUpdate & { printed?: string };

const codexNews = z.object({
  codex: z.object({
    threadStatus: z.object({ type: z.string() }).optional(),
    error: z.object({ message: z.string(), additionalDetails: z.string().nullish() }).optional(),
  }),
});

const asText = (value: unknown) => (typeof value === "string" ? value : (JSON.stringify(value ?? undefined) ?? ""));

function toolUpdate({ toolCallId, title, status, rawInput, rawOutput, content, printed }: Call): Update {
  const texts = (content ?? []).flatMap((item) => {
    if (item.type === "diff") return [item.path];
    return item.type === "content" && item.content.type === "text" ? [item.content.text] : [];
  });
  return {
    type: "tool",
    id: toolCallId,
    title: title ?? "an unnamed tool",
    status: status === "completed" ? "done" : status === "failed" ? "failed" : "open",
    input: asText(rawInput),
    output: printed || texts.join("\n") || asText(rawOutput),
  };
}

export class Updates {
  /** The latest tool calls, each as it now stands. */
  readonly calls = new Map<string, Call>();
  /** Codex ends a turn that failed as it ends any other, after a sign of it. What it says from then on is the reason. */
  failure: string | undefined;
  /** It was denied something, and has said and begun nothing since. */
  denied = false;

  beginTurn(): void {
    this.failure = undefined;
    this.denied = false;
  }

  read(update: SessionUpdate): Update | undefined {
    if (["agent_message_chunk", "tool_call"].includes(update.sessionUpdate)) this.denied = false;
    switch (update.sessionUpdate) {
      case "agent_message_chunk":
        if (update.content.type !== "text") return { type: "alive" };
        if (this.failure !== undefined) this.failure = (this.failure + update.content.text).slice(0, MAX_PRINTED);
        return { type: "text", text: update.content.text };
      case "tool_call":
      case "tool_call_update":
        return toolUpdate(this.#merge(update));
      case "agent_thought_chunk":
      case "plan":
        return { type: "alive" };
      case "session_info_update":
        return this.#news(update._meta);
      default:
        return undefined;
    }
  }

  #merge(update: ToolCallUpdate): Call {
    const { toolCallId } = update;
    const given = Object.entries(update).filter(([, value]) => value !== null && value !== undefined);
    const earlier = this.calls.get(toolCallId);
    const more = codexOutput.safeParse(update._meta).data?.terminal_output_delta.data ?? "";
    const printed = ((earlier?.printed ?? "") + more).slice(-MAX_PRINTED);
    const call = { ...earlier, ...Object.fromEntries(given), toolCallId, printed };
    this.calls.delete(toolCallId);
    this.calls.set(toolCallId, call);
    const [oldest = ""] = this.calls.keys();
    if (this.calls.size > MAX_CALLS) this.calls.delete(oldest);
    return call;
  }

  #news(meta: unknown): Update | undefined {
    const { threadStatus, error } = codexNews.safeParse(meta).data?.codex ?? {};
    if (threadStatus?.type === "systemError") this.failure ??= "";
    return error && { type: "trouble", text: [error.message, error.additionalDetails].filter(Boolean).join(": ") };
  }
}
