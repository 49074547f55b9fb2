// What the bot has heard and said, as a fold over the ledger. Pure.
import * as z from "zod";
import type { Entry, Row } from "../ledger/row.ts";

/** Telegram's numbers mean something only for one bot in one chat. */
export interface Place {
  botId: number;
  chatId: number;
}

const questionSchema = z.union([
  z.object({ asks: z.literal("start") }),
  z.object({ asks: z.enum(["reject", "answer"]), workflow: z.string(), gate: z.string() }),
]);

const entrySchema = z.discriminatedUnion("type", [
  /** What ended before this is no news. */
  z.object({ type: z.literal("telegram-began") }),
  /** `taken` is written before anything is done about it. */
  z.object({
    type: z.literal("telegram-update"),
    update: z.int(),
    state: z.enum(["taken", "answered"]),
    by: z.string().optional(),
  }),
  /** `attached`: its documents have gone. `closed`: it is over, and has no buttons left. */
  z.object({
    type: z.literal("telegram-notice"),
    notice: z.string(),
    workflow: z.string().optional(),
    state: z.enum(["sending", "attached", "sent", "closed"]),
    message: z.int().optional(),
  }),
  z.object({ type: z.literal("telegram-asked"), message: z.int(), question: questionSchema }),
]);

export type Said = z.infer<typeof entrySchema>;
export type Question = z.infer<typeof questionSchema>;
type StateOf<T> = Extract<Said, { type: T; state: string }>["state"];

export interface History {
  /** The number of the `telegram-began` row. */
  began?: number;
  updates: Map<number, StateOf<"telegram-update">>;
  /** Those not yet closed, each with the messages that show it, oldest first. */
  notices: Map<string, { state: StateOf<"telegram-notice">; messages: number[] }>;
  /** The workflow that each of the messages was about, closed ones too. */
  shown: Map<number, string>;
  /** By the message that asks. */
  questions: Map<number, Question>;
}

export const entryAt = ({ botId, chatId }: Place, said: Said): Entry => ({ ...said, botId, chatId });

export function historyOf(rows: Row[], { botId, chatId }: Place): History {
  const history: History = { updates: new Map(), notices: new Map(), shown: new Map(), questions: new Map() };
  for (const row of rows) {
    const said = row.botId === botId && row.chatId === chatId ? entrySchema.safeParse(row).data : undefined;
    if (said?.type === "telegram-began") history.began ??= row.seq;
    else if (said?.type === "telegram-update") history.updates.set(said.update, said.state);
    else if (said?.type === "telegram-asked") history.questions.set(said.message, said.question);
    else if (said?.state === "closed") history.notices.delete(said.notice);
    else if (said) {
      const messages = history.notices.get(said.notice)?.messages ?? [];
      if (said.message !== undefined) messages.push(said.message);
      if (said.message !== undefined && said.workflow) history.shown.set(said.message, said.workflow);
      history.notices.set(said.notice, { state: said.state, messages });
    }
  }
  return history;
}
