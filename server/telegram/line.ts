// The bot's calls of the Bot API: tried again while that may help, and with its secrets masked.
import { setTimeout as sleep } from "node:timers/promises";
import { type Api, InputFile } from "grammy/web";
import { AS_TYPED, type Account, callTelegram } from "../alerts/telegram.ts";
import { ForemanError } from "../errors.ts";
import { HOUR, MINUTE, SECOND, duration } from "../model/time.ts";
import { clip, plain } from "../text/plain.ts";

export interface Button {
  text: string;
  callback_data: string;
}

export interface Attachment {
  name: string;
  text: string;
}

export interface Extras {
  buttons?: Button[];
  /** The hint in the field for the reply that it asks for. */
  asks?: string;
  replyTo?: number;
  /** It may have been sent before. */
  doubted?: boolean;
}

/** No later call can do better, so the command ends. */
export class Hangup extends ForemanError {}

/** Telegram understood the call, and will not do it. */
export class Refused extends ForemanError {}

const MAX_MESSAGE = 4096;
const MAX_TOAST = 200;
const POLL_SECONDS = 30;
/** Longer than a poll, and enough for a document. */
const TIMEOUT = MINUTE;
const TRIES = 4;

export const backOff = (failures: number): number => Math.min(2 ** (failures - 1) * SECOND, MINUTE);

export class Line {
  readonly #account: Account;
  readonly #conceal: (text: string) => string;
  readonly #warn: (words: string) => void;

  constructor(account: Account, conceal: (text: string) => string, warn: (words: string) => void) {
    this.#account = account;
    this.#conceal = conceal;
    this.#warn = warn;
  }

  me() {
    return this.#call((api) => api.getMe(), Infinity);
  }

  /** Asking with `offset` makes Telegram forget the updates before it. */
  updates(offset: number | undefined) {
    const kinds = ["message", "callback_query"] as const;
    return this.#call((api) => api.getUpdates({ offset, timeout: POLL_SECONDS, allowed_updates: kinds }), Infinity);
  }

  /** Gives the message's id. */
  async send(chat: number, text: string, { buttons = [], asks, replyTo, doubted }: Extras = {}): Promise<number> {
    const keyboard = buttons.length > 0 ? { inline_keyboard: [buttons] } : undefined;
    const more = {
      ...AS_TYPED,
      reply_markup: asks === undefined ? keyboard : { force_reply: true as const, input_field_placeholder: asks },
      reply_parameters: replyTo ? { message_id: replyTo, allow_sending_without_reply: true } : undefined,
    };
    const sent = await this.#call((api, isRepeat) => {
      const whole = doubted || isRepeat ? `(This may be a repeat.)\n${text}` : text;
      return api.sendMessage(chat, clip(this.#conceal(whole), MAX_MESSAGE), more);
    });
    return sent.message_id;
  }

  /** grammy puts the name in a header unquoted. */
  async attach(chat: number, { name, text }: Attachment): Promise<void> {
    const file = new InputFile(Buffer.from(this.#conceal(plain(text))), name.replace(/[^\w.-]+/g, "-").slice(-100));
    await this.#call((api) => api.sendDocument(chat, file));
  }

  /** It is refused when the message is gone, or has none. */
  async takeButtons(chat: number, message: number): Promise<void> {
    await this.#call((api) => api.editMessageReplyMarkup(chat, message)).catch(unlessRefused);
  }

  /** It is refused once the press is a little old. Gives whether it was shown. */
  toast(press: string, words?: string): Promise<boolean> {
    const text = words && clip(this.#conceal(words), MAX_TOAST);
    return this.#call((api) => api.answerCallbackQuery(press, { text })).catch(unlessRefused);
  }

  async #call<T>(call: (api: Api, isRepeat: boolean) => Promise<T>, tries = TRIES): Promise<T> {
    let isRepeat = false;
    for (let failures = 1; ; failures++) {
      const answer = await callTelegram(this.#account, (api) => call(api, isRepeat), TIMEOUT);
      if ("result" in answer) {
        if (failures > 1) this.#warn("Telegram answers again.");
        return answer.result;
      }
      const { state, reason = "", waitMs = 0 } = answer.failure;
      if (state === "failed") throw refusalOf(reason, answer.refusal);
      isRepeat ||= state === "uncertain";
      // The wait that Telegram asks for is kept after the last try too, since the next call would break it.
      const wait = Math.min(Math.max(waitMs, failures < tries ? backOff(failures) : 0), HOUR);
      if (failures < tries) this.#warn(`Telegram: ${reason}. Trying again in ${duration(wait)}.`);
      await sleep(wait);
      if (failures >= tries) throw new ForemanError(`Telegram: ${reason}`, "Check the network.");
    }
  }
}

function unlessRefused(error: unknown): false {
  if (error instanceof Refused) return false;
  throw error;
}

function refusalOf(reason: string, refusal?: { error_code: number; parameters: { migrate_to_chat_id?: number } }) {
  if (refusal?.error_code === 401)
    return new Hangup(
      `Telegram does not know the token (${reason})`,
      'Get it from BotFather again, and set the variable that "telegram.tokenEnv" names.',
    );
  if (refusal?.error_code === 409)
    return new Hangup(
      `something else takes this bot's updates (${reason})`,
      "End the other program that polls it, or remove its webhook. Each workspace needs a bot of its own.",
    );
  const moved = refusal?.parameters.migrate_to_chat_id;
  return new Refused(
    `Telegram refused (${reason})`,
    moved
      ? `The chat has a new number: set "telegram.chatId" to ${moved}.`
      : "Check the token, and that the bot may write in the chat.",
  );
}
