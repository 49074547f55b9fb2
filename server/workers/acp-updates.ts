// What an agent tells of its work, as foreman's updates.
import type { SessionUpdate, ToolCallUpdate } from "@agentclientprotocol/sdk";
import * as z from "zod";
import type { Update } from "./worker.ts";

const MAX_CALLS = 200;

const codexNews = z.object({
  codex: z.object({
    threadStatus: z.object({ type: z.string() }).optional(),
    error: z.object({ message: z.string(), additionalDetails: z.string().nullish() }).optional(),
  }),
});

const asText = (value: unknown) => (typeof value === "string" ? value : (JSON.stringify(value ?? undefined) ?? ""));

function toolUpdate({ toolCallId, title, status, rawInput, rawOutput, content }: ToolCallUpdate): Update {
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
    output: texts.join("\n") || asText(rawOutput),
  };
}

export class Updates {
  /** The latest tool calls, each as it now stands. */
  readonly calls = new Map<string, ToolCallUpdate>();
  /** Codex ends a turn that failed as it ends any other, and tells of the failure only beforehand. */
  failure: string | undefined;
  #trouble = "";

  beginTurn(): void {
    this.failure = undefined;
    this.#trouble = "";
  }

  read(update: SessionUpdate): Update | undefined {
    switch (update.sessionUpdate) {
      case "agent_message_chunk":
        if (update.content.type !== "text") return { type: "alive" };
        if (this.failure !== undefined) this.failure = update.content.text;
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

  #merge(update: ToolCallUpdate): ToolCallUpdate {
    const { toolCallId } = update;
    const given = Object.entries(update).filter(([, value]) => value !== null && value !== undefined);
    const call = { ...this.calls.get(toolCallId), ...Object.fromEntries(given), toolCallId };
    this.calls.delete(toolCallId);
    this.calls.set(toolCallId, call);
    const [oldest = ""] = this.calls.keys();
    if (this.calls.size > MAX_CALLS) this.calls.delete(oldest);
    return call;
  }

  #news(meta: unknown): Update | undefined {
    const { threadStatus, error } = codexNews.safeParse(meta).data?.codex ?? {};
    if (threadStatus?.type === "systemError") this.failure = this.#trouble;
    if (!error) return undefined;
    this.#trouble = [error.message, error.additionalDetails].filter(Boolean).join(": ");
    return { type: "trouble", text: this.#trouble };
  }
}
