import { join } from "node:path";
import { concealer, telegramIn } from "../alerts/environment.ts";
import { loadConfig } from "../config/load.ts";
import { ForemanError, refuse } from "../errors.ts";
import { takeLock } from "../files/lock.ts";
import { prepareDataDir } from "../files/private.ts";
import { plural } from "../text/plural.ts";
import { Line } from "../telegram/line.ts";
import { serve } from "../telegram/serve.ts";
import { plain } from "../text/plain.ts";
import { CONFIG_FILE } from "../workspace/workspace.ts";
import type { Flags } from "./context.ts";
import { shopOf } from "./shop.ts";
import { tell } from "./tell.ts";

export async function run(flags: Flags): Promise<number> {
  const openShop = () => shopOf(flags);
  const { workspace, config, ledger, foreman } = await openShop();
  const file = join(workspace.root, CONFIG_FILE);
  if (!config.telegram)
    throw new ForemanError(
      "no Telegram bot is set up",
      `Add "telegram": { "tokenEnv": "FOREMAN_ALERT_TELEGRAM" } to ${file}; docs/telegram.md shows the rest.`,
    );
  const { tokenEnv, chatId, users = [] } = config.telegram;
  const account = telegramIn(tokenEnv, process.env);
  prepareDataDir(workspace.dataDir);
  if (!takeLock(join(workspace.dataDir, "telegram.lock")))
    throw refuse("`foreman telegram` is running in this workspace already", [], "End that one first.");

  const conceal = concealer(config.alerts ?? {}, process.env, [config.telegram]);
  const warn = (words: string) => void process.stderr.write(`foreman: ${conceal(plain(words))}\n`);
  const line = new Line(account, conceal, warn);
  const me = await line.me();
  tell(flags, { version: 1, bot: me.username, chatId: chatId ?? null, users }, ({ bot }) => [
    chatId === undefined || users.length === 0
      ? [
          `@${bot} obeys nobody yet. Send it /help, and your numbers appear here.`,
          `Put them in "chatId" and "users" in ${file}.`,
        ]
      : [
          `@${bot} is listening in chat ${chatId}, to ${plural(users.length, "user")}. Ctrl-C ends it; workflows go on.`,
        ],
  ]);
  const bot = { line, ledger, foreman, fixture: workspace.simulated !== undefined, openShop, conceal, warn };
  return serve(bot, me, () => loadConfig(workspace.root).telegram);
}
