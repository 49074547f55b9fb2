// What an update says, and whether its sender is obeyed. Pure.
import * as z from "zod";
import type { Config } from "../model/settings.ts";

const party = z.object({ id: z.int() });
const user = party.extend({ is_bot: z.boolean().optional() });

const messageSchema = z.looseObject({
  message_id: z.int(),
  date: z.number(),
  from: user,
  chat: party,
  text: z.string().optional(),
  reply_to_message: z.object({ message_id: z.int(), from: party.optional() }).optional(),
});

/** Edits and channel posts come under other keys. A press with no message is in nobody's chat. */
const updateSchema = z.object({
  update_id: z.int(),
  message: messageSchema.optional(),
  callback_query: z
    .object({
      id: z.string(),
      from: user,
      message: z.object({ message_id: z.int(), chat: party }),
      data: z.string(),
    })
    .optional(),
});

/** With one of these, the words or the chat are not what `from` and `chat` make them seem. */
const SECOND_HAND = [
  "sender_chat",
  "forward_origin",
  "forward_date",
  "is_automatic_forward",
  "via_bot",
  "edit_date",
  "business_connection_id",
  "guest_query_id",
];

interface Envelope {
  update: number;
  user: number;
  chat: number;
  /** The one that was written, or whose button was pressed. */
  message: number;
  isFirstHand: boolean;
}

export type Press = Envelope & { press: string; data: string };
export type Writing = Envelope & { text: string; at: number; repliesTo?: { message: number; user?: number } };

export function heardIn(raw: unknown): Press | Writing | undefined {
  const { update_id: update = 0, message, callback_query: query } = updateSchema.safeParse(raw).data ?? {};
  if (query) {
    const {
      id: press,
      from,
      message: { chat, message_id },
      data,
    } = query;
    return { update, user: from.id, chat: chat.id, message: message_id, isFirstHand: !from.is_bot, press, data };
  }
  if (!message) return undefined;
  const { from, chat, text = "", date, reply_to_message: earlier } = message;
  return {
    update,
    user: from.id,
    chat: chat.id,
    message: message.message_id,
    isFirstHand: !from.is_bot && SECOND_HAND.every((key) => message[key] === undefined),
    text,
    at: date * 1000,
    repliesTo: earlier && { message: earlier.message_id, user: earlier.from?.id },
  };
}

/** Undefined for a sender who is obeyed. */
export function whyIgnored(
  { user: id, chat, isFirstHand }: Envelope,
  settings: Config["telegram"],
): string | undefined {
  const reasons = [
    !settings?.users?.includes(id) && 'the user is not in "telegram.users"',
    chat !== settings?.chatId && 'the chat is not "telegram.chatId"',
  ];
  if (!isFirstHand) return "it was forwarded, edited, or sent by a bot or in a chat's name";
  return reasons.filter(Boolean).join(", and ") || undefined;
}

/** `/name@bot rest`. A path such as /api/users is none. */
export function commandIn(text: string): { name: string; to?: string; rest: string } | undefined {
  const [whole, name, to] = /^\s*\/(\w+)(?:@(\w+))?(?=\s|$)/.exec(text) ?? [];
  if (!whole || !name) return undefined;
  return { name: name.toLowerCase(), to: to?.toLowerCase(), rest: text.slice(whole.length).trim() };
}
