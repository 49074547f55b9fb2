// Grok Bot's transcript entries, turned into events. The product changes weekly, so every field is optional, and one
// of an unexpected type is passed over without costing the rest of the entry.
import { agentId } from "../../account/ids.ts";
import type { Event, EventKind, EventStatus, Party } from "../../model/event.ts";
import { plain } from "../../text/plain.ts";
import { type Fields, flag, isRecord, record, time, word } from "./fields.ts";

type Body = Pick<Event, "by" | "kind" | "status" | "text" | "command" | "options">;

const NOTICES = new Set([
  "notice",
  "feedback",
  "mcp-app",
  "user-attachment",
  "voice-call",
  "spend-initiation",
  "event",
]);
const TURNED_DOWN = /dismiss|skip|cancel|den(?:y|ied)|declin|reject|never/i;
const LAPSED = /expir|timed?.?out/i;

const join = (separator: string, ...parts: (string | undefined)[]) => parts.filter(Boolean).join(separator);

function labelOf(value: unknown): string | undefined {
  const card = record(value);
  return word(card?.prompt) ?? word(card?.title) ?? word(card?.label);
}

function optionsOf(widget: unknown): string[] | undefined {
  const options = record(widget)?.options;
  if (!Array.isArray(options)) return undefined;
  return options
    .flatMap((option) => word(option) ?? labelOf(option) ?? word(record(option)?.value) ?? [])
    .map((label) => plain(label));
}

/** A string, or a list of strings and of parts that may hold text. */
function textOf(content: unknown): string {
  if (!Array.isArray(content)) return word(content) ?? "";
  if (!content.every((part) => typeof part === "string" || isRecord(part))) return "";
  return join("\n", ...content.map((part) => (typeof part === "string" ? part : word(part.text))));
}

function partyOf(value: unknown): Party | undefined {
  const agent = record(value);
  return typeof agent?.id === "string" ? { id: agentId(agent.id), name: plain(word(agent.name) ?? "") } : undefined;
}

/** A card's status from the field that closes it, which may be a flag, a word or a record. */
function statusOf(resolution: unknown): EventStatus {
  if (resolution === undefined || resolution === null || resolution === false || resolution === "pending")
    return "open";
  const words = typeof resolution === "object" ? Object.values(resolution) : [resolution];
  const says = (pattern: RegExp) => words.some((value) => typeof value === "string" && pattern.test(value));
  if (says(LAPSED)) return "expired";
  return says(TURNED_DOWN) ? "dismissed" : "answered";
}

function widgetStatus(entry: Fields): EventStatus {
  if (entry.respondedValue !== undefined && entry.respondedValue !== null) return "answered";
  return entry.widgetDismissed || entry.widgetSkipped ? "dismissed" : "open";
}

function toolStatus(status: string): EventStatus {
  if (/^(?:pending|running|in.progress)$/i.test(status)) return "open";
  return /^(?:fail|error|timed?.?out)/i.test(status) ? "failed" : "done";
}

function spoken(by: Event["by"], entry: Fields, text: string): Body {
  return { by, kind: "text", status: entry.streaming || entry.isStreaming ? "open" : "done", text };
}

function bodyOfMessage(entry: Fields, message: Fields): Body {
  const text = textOf(message.content);
  const card = (kind: EventKind, status: EventStatus, label: string | undefined): Body => ({
    by: "bot",
    kind,
    status,
    text: join("\n", text, label),
  });
  if (word(entry.boxRequestId)) return card("takeover", statusOf(entry.boxResolution), word(entry.boxInstruction));
  const type = word(message.type) ?? "text";
  switch (type) {
    case "text":
      return spoken("bot", entry, text);
    case "widget":
      return { ...card("question", widgetStatus(entry), labelOf(message.widget)), options: optionsOf(message.widget) };
    case "user-form":
      return card("form", statusOf(entry.formResolution), labelOf(message.form));
    case "secret-request":
      return card("secret", statusOf(entry.secretProvided), labelOf(message.secretRequest));
    case "credential-request":
      return card("secret", statusOf(entry.credentialResolution), labelOf(message.credentialRequest));
    case "auto-review-approval":
    case "local-tool-permission":
    case "connector-grant": {
      const ask = record(message.approval) ?? record(message.ask) ?? {};
      const command = word(ask.command) ?? word(ask.target);
      const label = join(": ", word(ask.summary) ?? word(ask.action), command);
      return { ...card("approval", statusOf(word(ask.status)), label), command: command && plain(command) };
    }
    default:
      // Any other card is something delivered: a file, a chart, a draft.
      return card("attachment", "done", word(message.url) ?? word(message.file_name) ?? `(${type})`);
  }
}

function bodyOf(entry: Fields, betweenBots: boolean): Body {
  if (entry.kind === "send-message") return bodyOfMessage(entry, record(entry.message) ?? { content: entry.content });
  if (entry.kind === "tool-call") {
    const status = toolStatus(word(entry.status) ?? "");
    return { by: "bot", kind: "tool", status, text: join(": ", word(entry.name), word(entry.summary)) };
  }
  if (entry.kind === "message") {
    const fromBot = entry.role === "assistant" || betweenBots;
    if (fromBot || entry.role === "user") return spoken(fromBot ? "bot" : "person", entry, textOf(entry.content));
  }
  const { type, action, automationName } = record(entry.event) ?? {};
  const text = join(" ", word(type), word(action), word(automationName)) || word(entry.text) || textOf(entry.content);
  return { by: "product", kind: NOTICES.has(word(entry.kind) ?? "") ? "notice" : "unknown", status: "done", text };
}

function routineOf(event: Fields | undefined): Event["routine"] {
  if (event?.type !== "automation-changed") return undefined;
  return { name: plain(word(event.automationName) ?? ""), action: plain(word(event.action) ?? "") };
}

/** An entry's words before masking, which can break the JSON in them. They are to be parsed, and never shown. */
export const unmaskedText = (entry: object): string => bodyOf(entry as Fields, false).text;

export type Place = Pick<Event, "id" | "thread" | "path" | "line" | "stored">;

const seenAtIn = (stored: string) => (stored ? time(record(JSON.parse(stored))?.seenAt) : undefined);

export function toEvent(raw: object, place: Place): Event {
  const entry = raw as Fields;
  const sender = partyOf(entry.fromAgent);
  const receiver = partyOf(entry.toAgent);
  const { by, kind, status, text, command, options } = bodyOf(entry, sender !== undefined || receiver !== undefined);
  const owner = { id: place.thread, name: "" };
  // What a capture knows beyond the entry itself.
  const captured = record(entry.foreman);
  return {
    id: place.id,
    thread: place.thread,
    at: time(entry.timestampMs) ?? null,
    kind,
    status,
    by,
    author: by === "bot" ? (partyOf(entry.author) ?? sender ?? owner) : undefined,
    to: sender ? owner : receiver,
    text: plain(text),
    command,
    options,
    requestId: word(entry.requestId),
    changedAt: time(captured?.changedAt),
    expirySeenAt:
      kind === "approval" && status === "expired"
        ? (time(captured?.expirySeenAt) ?? seenAtIn(place.stored))
        : undefined,
    isUpload: entry.kind === "user-attachment",
    afterGap: flag(captured?.afterGap),
    onLocalMachine: record(entry.message)?.type === "local-tool-permission",
    routine: routineOf(record(entry.event)),
    path: place.path,
    line: place.line,
    stored: place.stored,
  };
}
