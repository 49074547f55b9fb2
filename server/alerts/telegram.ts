// The web build uses Node's own fetch. The Node build brings another, which does not survive minifying.
import { Api, GrammyError, HttpError } from "grammy/web";
import { SECOND } from "../model/time.ts";
import { oneLine, plain } from "../text/plain.ts";
import { type Outcome, outcomeOf, request, unanswered } from "./post.ts";

export interface Account {
  token: string;
  apiRoot?: string;
}

/** `refusal` is set when it was Telegram that refused, and not something on the way. */
type Answer<T> = { result: T } | { failure: Outcome; refusal?: Pick<GrammyError, "error_code" | "parameters"> };

/** With no parse mode, Telegram formats nothing. */
export const AS_TYPED = { link_preview_options: { is_disabled: true } };

/** One call of the Bot API, and what it came to. */
export async function callTelegram<T>(
  { token, apiRoot }: Account,
  call: (api: Api) => Promise<T>,
  timeout?: number,
): Promise<Answer<T>> {
  // grammy keeps neither the status nor the headers, and a proxy's error page has nothing else.
  let response: Response | undefined;
  const fetch = async (url: string, init: RequestInit) => (response = await request(url, init, timeout));
  try {
    return { result: await call(new Api(token, { apiRoot, fetch })) };
  } catch (error) {
    if (!response) return { failure: unanswered(error instanceof HttpError ? error.error : error) };
    if (response.ok) return { failure: { state: "uncertain", reason: "the answer was not Telegram's" } };
    const refusal = error instanceof GrammyError ? error : undefined;
    const detail = oneLine(plain(String(refusal?.description ?? "").replaceAll(token, "")));
    const outcome = outcomeOf(response, Date.now(), detail);
    const waitMs = Math.max(outcome.waitMs ?? 0, Number(refusal?.parameters.retry_after) * SECOND || 0);
    return { failure: { ...outcome, waitMs }, refusal };
  }
}

export async function sendTelegram(account: Account, chat: string | number, text: string): Promise<Outcome> {
  const answer = await callTelegram(account, (api) => api.sendMessage(chat, text, AS_TYPED));
  return "result" in answer ? { state: "sent" } : answer.failure;
}
