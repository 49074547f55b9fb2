/** A bot, as a transcript names it. The roster's name outranks this one, which may be out of date or empty. */
export interface Party {
  id: string;
  name: string;
}

export type EventKind =
  | "text"
  | "attachment"
  | "question"
  | "form"
  | "secret"
  | "takeover"
  | "approval"
  | "tool"
  /** A turn that ended in an error. */
  | "error"
  /** The end of a local session's turn: the agent's own, or a person's interruption. */
  | "end"
  /** The product's own words: no speech. */
  | "notice"
  /** A shape that foreman does not know. */
  | "unknown";

/** `open` is a card that awaits a person, a reply still streaming, or a pending tool call. Only a tool call is `failed`. */
export type EventStatus = "open" | "done" | "failed" | "answered" | "dismissed" | "expired";

/** One transcript entry in foreman's own terms. Its text is masked and free of control characters. */
export interface Event {
  id: string;
  /** The id of the bot or group whose thread holds it. */
  thread: string;
  at: number | null;
  kind: EventKind;
  status: EventStatus;
  by: "person" | "bot" | "product";
  author?: Party;
  /** The receiver of a direct message. */
  to?: Party;
  text: string;
  /** What an approval would run or touch. */
  command?: string;
  /** The answers that a question offers. */
  options?: string[];
  /** Shared by a prompt and its replies. */
  requestId?: string;
  /** When it was seen to take its present status, if it was seen with another before. */
  changedAt?: number;
  /** When an approval was first seen to have expired. */
  expirySeenAt?: number;
  /** A person sent a file. That is no speech and no request, but it may be what the bot asked for. */
  isUpload?: boolean;
  /** The entries just before this one were never seen. */
  afterGap?: boolean;
  /** It concerns the person's own machine, not the computer that the bots share. */
  onLocalMachine?: boolean;
  /** It was said on the way, with more of the turn to come. */
  midTurn?: boolean;
  /** Equal for tool calls with one input and one result, where the text shows only part of those. */
  digest?: number;
  /** A routine was changed. */
  routine?: { name: string; action: string };
  /** The local run that it is part of, and when that was merged or cleaned. A workflow answers for how its runs end. */
  run?: { id: string; isCheck: boolean; settledAt?: number; inWorkflow?: boolean };
  /** No line says this: it is the error of a run or a workflow that nobody holds any more. */
  isLoss?: boolean;
  /** What a person can do about it, where its source knows the very command. */
  advice?: string;
  path: string;
  line: number;
  /** That line of that file, if it is retained. Only `sources/` reads it. */
  stored: string;
}

/** A card other than an approval: something that only a person can give. */
const isPrompt = ({ kind }: Event): boolean =>
  kind === "question" || kind === "form" || kind === "secret" || kind === "takeover";

export const isCard = (event: Event): boolean => event.kind === "approval" || isPrompt(event);

/** Something that a bot said, as against a tool call or an error. */
export const isMessage = (event: Event): boolean =>
  event.by === "bot" && event.kind !== "tool" && event.kind !== "error" && event.kind !== "end";
