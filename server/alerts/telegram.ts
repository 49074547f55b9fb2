// The web build uses Node's own fetch. The Node build brings another, which does not survive minifying.
import { Api, GrammyError, HttpError } from "grammy/web";
import { SECOND } from "../model/time.ts";
import { oneLine, plain } from "../text/plain.ts";
import { type Outcome, outcomeOf, request, unanswered } from "./post.ts";

/** With no parse mode, Telegram formats nothing. */
export async function sendTelegram(
  { token, apiRoot }: { token: string; apiRoot?: string },
  chat: string | number,
  text: string,
): Promise<Outcome> {
  // grammy keeps neither the status nor the headers, and a proxy's error page has nothing else.
  let response: Response | undefined;
  const fetch = async (url: string, { method, body }: RequestInit) =>
    (response = await request(url, { method, body, headers: { "content-type": "application/json" } }));
  try {
    await new Api(token, { apiRoot, fetch }).sendMessage(chat, text, { link_preview_options: { is_disabled: true } });
    return { state: "sent" };
  } catch (error) {
    if (!response) return unanswered(error instanceof HttpError ? error.error : error);
    if (response.ok) return { state: "uncertain", reason: "the answer was not Telegram's" };
    const refusal = error instanceof GrammyError ? error : undefined;
    const detail = oneLine(plain(String(refusal?.description ?? "").replaceAll(token, "")));
    const outcome = outcomeOf(response, Date.now(), detail);
    return { ...outcome, waitMs: Math.max(outcome.waitMs ?? 0, Number(refusal?.parameters.retry_after) * SECOND || 0) };
  }
}
