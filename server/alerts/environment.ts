// The secrets that alerts need. They come from the environment alone, and no message quotes one.
import { ForemanError } from "../errors.ts";
import type { AlertSettings } from "../model/settings.ts";
import { MASK } from "../text/secret-context.ts";

const API_ROOT = "FOREMAN_TELEGRAM_API_ROOT";
/** Anything shorter would be found in ordinary words. */
const MIN_SECRET = 8;

export type Env = NodeJS.ProcessEnv;

function valueOf(name: string, env: Env): string {
  const value = env[name]?.trim();
  if (!value) throw new ForemanError(`${name} is not set`, "Set it in the environment that foreman starts in.");
  return value;
}

export function urlIn(name: string, env: Env): string {
  const url = URL.parse(valueOf(name, env));
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url.href;
  throw new ForemanError(`${name} is not a usable URL`, "Give one that begins with https:// and has no user name.");
}

export function telegramIn(name: string, env: Env): { token: string; apiRoot?: string } {
  const token = valueOf(name, env);
  if (!/^\d{1,20}:[\w-]{8,200}$/.test(token)) {
    throw new ForemanError(
      `${name} is not a Telegram bot token`,
      "Give it as BotFather does: digits, a colon, letters.",
    );
  }
  // One that is set but empty is refused: whoever set it did not mean Telegram's own.
  return { token, apiRoot: env[API_ROOT] === undefined ? undefined : urlIn(API_ROOT, env).replace(/\/$/, "") };
}

/** Gives the way to mask these settings' own secrets, and those of `others`, in a JSON value, whatever their shape. */
export function concealer(
  { destinations = {}, heartbeat }: AlertSettings,
  env: Env,
  others: { tokenEnv: string }[] = [],
): <T>(value: T) => T {
  const secrets = [...Object.values(destinations), ...(heartbeat ? [heartbeat] : []), ...others]
    .map((holder) => env["tokenEnv" in holder ? holder.tokenEnv : holder.urlEnv]?.trim() ?? "")
    .flatMap((whole) => {
      const url = URL.parse(whole);
      const parts = url ? [url.pathname, url.search] : whole.split(":").slice(1);
      return [whole, ...parts.filter((part) => part.length >= 2 * MIN_SECRET)];
    })
    .filter(({ length }) => length >= MIN_SECRET);
  const mask = (_key: string, item: unknown) =>
    typeof item === "string" ? secrets.reduce((text, secret) => text.replaceAll(secret, MASK), item) : item;
  return (value) => JSON.parse(JSON.stringify({ value }, mask)).value;
}
