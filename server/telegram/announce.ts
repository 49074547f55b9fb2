// Tells the chat each notice once. It is in the ledger before it is sent, so one of unknown fate is sent again.
import { explain } from "../errors.ts";
import { paragraphs } from "../text/paragraphs.ts";
import type { Desk } from "./desk.ts";
import { Hangup, Refused, backOff } from "./line.ts";
import { type Notice, noticesOf, viewAt } from "./notices.ts";
import { type Post } from "./words.ts";

/** Gives what the message has to add, if the chat takes no documents. */
export async function attachAll({ line, chatId }: Desk, { attachments = [] }: Post): Promise<string | undefined> {
  try {
    for (const attachment of attachments) await line.attach(chatId, attachment);
    return undefined;
  } catch (error) {
    if (error instanceof Refused) return "Telegram refused the attachment. Read it at the terminal.";
    throw error;
  }
}

/** A notice that has been told already is told again. */
export async function announce(
  desk: Desk,
  { name: notice, id, post: compose }: Notice,
  doubted = false,
): Promise<void> {
  const post = compose(await viewAt(desk, id));
  if (!post) return;
  const type = "telegram-notice";
  const { state } = (await desk.read()).notices.get(notice) ?? {};
  if (!state) await desk.record({ type, notice, state: "sending" });
  const lack = state === "attached" ? undefined : await attachAll(desk, post);
  const isFirst = state === undefined || state === "sending";
  if (isFirst && !lack && post.attachments?.length) await desk.record({ type, notice, state: "attached" });
  const message = await desk.send(paragraphs(lack, post.text), { buttons: post.buttons, doubted });
  await desk.record({ type, notice, state: "sent", workflow: id, message });
}

/** Gives one round of telling what is new, and of taking the buttons off what is over. */
export function announcer(desk: Desk): () => Promise<void> {
  const setbacks = new Map<string, { failures: number; until: number; wasRefused: boolean }>();
  let before = new Set<string>();

  /** One that cannot be sent holds up no other, and is never given up. */
  async function attempt(name: string, work: () => Promise<void>): Promise<void> {
    const { failures = 0, until = 0 } = setbacks.get(name) ?? {};
    if (performance.now() < until) return;
    try {
      await work();
      setbacks.delete(name);
    } catch (failure) {
      if (failure instanceof Hangup) throw failure;
      const { error, fix } = explain(failure);
      if (failures === 0) desk.warn(`The chat is behind on ${name}: ${error}. ${fix} It will be tried again.`);
      const next = performance.now() + backOff(failures + 1);
      setbacks.set(name, { failures: failures + 1, until: next, wasRefused: failure instanceof Refused });
    }
  }

  return async () => {
    const state = await desk.read();
    if (state.began === undefined) return desk.record({ type: "telegram-began" });
    const notices = state.flows.flatMap((flow) => noticesOf(desk, flow, state));
    const current = new Set(notices.map(({ name }) => name));
    for (const [notice, { messages }] of state.notices) {
      if (current.has(notice)) continue;
      await attempt(notice, async () => {
        for (const message of messages) await desk.line.takeButtons(desk.chatId, message);
        await desk.record({ type: "telegram-notice", notice, state: "closed" });
      });
    }
    for (const notice of notices) {
      const told = state.notices.get(notice.name);
      if (told?.state === "sent" || (notice.isUnsure && !before.has(notice.name))) continue;
      const doubted = told !== undefined && !setbacks.get(notice.name)?.wasRefused;
      await attempt(notice.name, () => announce(desk, notice, doubted));
    }
    before = current;
  };
}
