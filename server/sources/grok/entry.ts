// Grok Bot's transcript entries, turned into events. The product changes weekly, so every field is optional, and one
// of an unexpected type is passed over without costing the rest of the entry.
import * as z from "zod";
import type { Event, EventKind, EventStatus, Party } from "../../model/event.ts";
import { plain } from "../../text/plain.ts";

const maybe = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);
const word = maybe(z.string());
const anything = z.unknown().optional();

/** Between 2001 and 5138: seconds or microseconds in this field would make up an age. */
const time = maybe(z.number().min(1e12).max(1e14));
const party = maybe(z.object({ id: z.string(), name: word }));
const decision = maybe(z.object({ status: word, summary: word, command: word, action: word, target: word }));
const labelled = maybe(z.object({ prompt: word, title: word, label: word }));
const content = maybe(z.union([z.string(), z.array(z.union([z.string(), z.object({ text: word })]))]));

const messageSchema = z.object({
  type: word,
  content,
  url: word,
  file_name: word,
  widget: labelled,
  form: labelled,
  secretRequest: labelled,
  credentialRequest: labelled,
  approval: decision,
  ask: decision,
});

const entrySchema = z.object({
  kind: word,
  timestampMs: time,
  requestId: word,
  role: word,
  content,
  message: maybe(messageSchema),
  author: party,
  fromAgent: party,
  toAgent: party,
  streaming: anything,
  isStreaming: anything,
  respondedValue: anything,
  widgetDismissed: anything,
  widgetSkipped: anything,
  secretProvided: anything,
  formResolution: anything,
  credentialResolution: anything,
  boxRequestId: word,
  boxInstruction: word,
  boxResolution: anything,
  name: word,
  status: word,
  summary: word,
  text: word,
  event: maybe(z.object({ type: word, action: word, automationName: word })),
  /** What a capture knows beyond the entry itself. */
  foreman: maybe(z.object({ changedAt: time, afterGap: maybe(z.boolean()) })),
});

type Entry = z.infer<typeof entrySchema>;
type Message = z.infer<typeof messageSchema>;
type Body = Pick<Event, "kind" | "status" | "text">;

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
const labelOf = (card: Message["widget"]) => card?.prompt ?? card?.title ?? card?.label;

function textOf(value: Entry["content"]): string {
  if (!Array.isArray(value)) return value ?? "";
  return join("\n", ...value.map((part) => (typeof part === "string" ? part : part.text)));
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

function widgetStatus(entry: Entry): EventStatus {
  if (entry.respondedValue !== undefined && entry.respondedValue !== null) return "answered";
  return entry.widgetDismissed || entry.widgetSkipped ? "dismissed" : "open";
}

function spoken(entry: Entry, text: string): Body {
  return { kind: "text", status: entry.streaming || entry.isStreaming ? "open" : "done", text };
}

function bodyOfMessage(entry: Entry, message: Message): Body {
  const text = textOf(message.content);
  const card = (kind: EventKind, status: EventStatus, label: string | undefined): Body => ({
    kind,
    status,
    text: join("\n", text, label),
  });
  if (entry.boxRequestId) return card("takeover", statusOf(entry.boxResolution), entry.boxInstruction);
  switch (message.type ?? "text") {
    case "text":
      return spoken(entry, text);
    case "widget":
      return card("question", widgetStatus(entry), labelOf(message.widget));
    case "user-form":
      return card("form", statusOf(entry.formResolution), labelOf(message.form));
    case "secret-request":
      return card("secret", statusOf(entry.secretProvided), labelOf(message.secretRequest));
    case "credential-request":
      return card("secret", statusOf(entry.credentialResolution), labelOf(message.credentialRequest));
    case "auto-review-approval":
    case "local-tool-permission":
    case "connector-grant": {
      const ask = message.approval ?? message.ask;
      return card(
        "approval",
        statusOf(ask?.status),
        join(": ", ask?.summary ?? ask?.action, ask?.command ?? ask?.target),
      );
    }
    default:
      // Any other card is something delivered: a file, a chart, a draft.
      return card("attachment", "done", message.url ?? message.file_name ?? `(${message.type})`);
  }
}

function bodyOf(entry: Entry): Body & Pick<Event, "by"> {
  if (entry.kind === "send-message") {
    return { by: "bot", ...bodyOfMessage(entry, entry.message ?? { content: entry.content }) };
  }
  if (entry.kind === "tool-call") {
    const status = /^(?:pending|running|in.progress)$/i.test(entry.status ?? "") ? "open" : "done";
    return { by: "bot", kind: "tool", status, text: join(": ", entry.name, entry.summary) };
  }
  if (entry.kind === "message") {
    const fromBot = entry.role === "assistant" || entry.fromAgent !== undefined || entry.toAgent !== undefined;
    if (fromBot || entry.role === "user") {
      return { by: fromBot ? "bot" : "person", ...spoken(entry, textOf(entry.content)) };
    }
  }
  const { event } = entry;
  const text = join(" ", event?.type, event?.action, event?.automationName) || entry.text || textOf(entry.content);
  return { by: "product", kind: NOTICES.has(entry.kind ?? "") ? "notice" : "unknown", status: "done", text };
}

const partyOf = (agent: Entry["author"]): Party | undefined => agent && { id: agent.id, name: plain(agent.name ?? "") };

export type Place = Pick<Event, "id" | "thread" | "path" | "line" | "stored">;

export function toEvent(raw: object, place: Place): Event {
  const entry = entrySchema.parse(raw);
  const { by, kind, status, text } = bodyOf(entry);
  const owner = { id: place.thread, name: "" };
  const change = entry.event?.type === "automation-changed" ? entry.event : undefined;
  return {
    id: place.id,
    thread: place.thread,
    at: entry.timestampMs ?? null,
    kind,
    status,
    by,
    author: by === "bot" ? (partyOf(entry.author ?? entry.fromAgent) ?? owner) : undefined,
    to: entry.fromAgent ? owner : partyOf(entry.toAgent),
    text: plain(text),
    requestId: entry.requestId,
    changedAt: entry.foreman?.changedAt,
    afterGap: entry.foreman?.afterGap,
    onLocalMachine: entry.message?.type === "local-tool-permission",
    routine: change && { name: plain(change.automationName ?? ""), action: plain(change.action ?? "") },
    path: place.path,
    line: place.line,
    stored: place.stored,
  };
}
