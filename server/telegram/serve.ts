// The bot's two loops: one takes updates, the other tells the chat what is new. They act by turns.
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { explain } from "../errors.ts";
import type { Config } from "../model/settings.ts";
import { SECOND } from "../model/time.ts";
import { announcer } from "./announce.ts";
import { type Bot, type Desk, deskAt } from "./desk.ts";
import { handle } from "./handle.ts";
import { Hangup, backOff } from "./line.ts";
import { heardIn, whyIgnored } from "./updates.ts";

const ROUND = SECOND / 2;
/** Anyone can write to a bot, so the terminal hears of each sender once. This many are remembered. */
const MAX_IGNORED = 1000;

/** A config or a ledger that cannot be read holds everything up until it is mended, and loses nothing. */
async function forever({ warn }: Bot, round: () => Promise<void>): Promise<never> {
  let [failures, last] = [0, ""];
  for (;;) {
    try {
      await round();
      [failures, last] = [0, ""];
    } catch (failure) {
      if (failure instanceof Hangup) throw failure;
      const { error, fix } = explain(failure);
      if (error !== last) warn(`${error}\n${fix}`);
      last = error;
      await sleep(backOff(++failures));
    }
  }
}

/** `settings` is asked each time, so that a user who is taken off the list is off it at once. */
export function serve(
  bot: Bot,
  { id: botId, username }: { id: number; username: string },
  settings: () => Config["telegram"],
): Promise<never> {
  const inTurn = pLimit(1);
  const ignored = new Set<string>();
  let seat: { desk: Desk; tellNews: () => Promise<void> } | undefined;
  let offset: number | undefined;

  function seatIn(chatId: number) {
    if (seat?.desk.chatId === chatId) return seat;
    const desk = deskAt(bot, { botId, chatId });
    return (seat = { desk, tellNews: announcer(desk) });
  }

  async function take(update: unknown, now: number): Promise<void> {
    const heard = heardIn(update);
    if (!heard) return;
    const why = whyIgnored(heard, settings());
    if (!why) return handle(seatIn(heard.chat).desk, heard, { username, now });
    const words = `Ignored user ${heard.user} in chat ${heard.chat}: ${why}.`;
    if (ignored.size >= MAX_IGNORED) ignored.clear();
    if (!ignored.has(words)) bot.warn(words);
    ignored.add(words);
  }

  async function listen(): Promise<void> {
    const askedAt = performance.now();
    const updates = await bot.line.updates(offset);
    const now = Date.now();
    // It has done its work. After an idle week Telegram numbers afresh, perhaps from below it.
    offset = undefined;
    for (const update of updates) {
      await inTurn(take, update, now);
      offset = update.update_id + 1;
    }
    if (updates.length === 0) await sleep(Math.max(0, askedAt + SECOND - performance.now()));
  }

  async function speak(): Promise<void> {
    await inTurn(async () => {
      const chatId = settings()?.chatId;
      if (chatId !== undefined) await seatIn(chatId).tellNews();
    });
    await sleep(ROUND);
  }

  return Promise.race([forever(bot, speak), forever(bot, listen)]);
}
