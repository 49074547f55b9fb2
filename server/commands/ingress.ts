import { isIP } from "node:net";
import { join } from "node:path";
import { loadConfig } from "../config/load.ts";
import { ForemanError } from "../errors.ts";
import { quote } from "../files/problems.ts";
import { resolveHooks } from "../ingress/hooks.ts";
import { serveIngress } from "../ingress/serve.ts";
import { DEFAULT_INGRESS } from "../model/settings.ts";
import { renderServing } from "../terminal/ingress.ts";
import { penOf } from "../terminal/parts.ts";
import { terminalOf } from "../terminal/style.ts";
import { plain, plainDeep } from "../text/plain.ts";
import { CONFIG_FILE } from "../workspace/workspace.ts";
import { type Flags, print, requireWorkspace } from "./context.ts";
import { portOf } from "./numbers.ts";

/** An address and not a name: Node takes an empty one, as from an unset shell variable, to mean every interface. */
function hostOf(text: string | undefined): string | undefined {
  if (text === undefined || text.toLowerCase() === "localhost") return undefined;
  if (isIP(text)) return text;
  throw new ForemanError(`--host cannot be ${quote(text)}`, "Give an IP address of this machine, such as 127.0.0.1.");
}

export async function run(flags: Flags & { port?: string; host?: string }): Promise<number> {
  const host = hostOf(flags.host);
  const { root, dataDir, simulated } = await requireWorkspace(flags);
  const config = loadConfig(root);
  const settings = { ...DEFAULT_INGRESS, ...config.ingress };
  const port = flags.port === undefined ? settings.port : portOf(flags.port);
  const hooks = resolveHooks(config.hooks ?? {}, process.env);
  const file = join(root, CONFIG_FILE);
  if (hooks.length === 0 && !simulated) {
    throw new ForemanError("no hook is declared", `Add one under "hooks" in ${file}; docs/ingress.md shows how.`);
  }

  const warn = (message: string) => process.stderr.write(`foreman: ${plain(message)}\n`);
  await serveIngress({ ...settings, port, dataDir, hooks, warn }, host, (url) => {
    const serving = plainDeep({
      version: 1,
      fixture: simulated !== undefined,
      url,
      loopback: host === undefined || host === "::1" || host.startsWith("127."),
      config: file,
      hooks: Object.entries(config.hooks ?? {}).map(([name, hook]) => ({ name, ...hook })),
    });
    print(flags, serving, () => renderServing(serving, penOf(terminalOf(process.stdout))));
  });
  return 0;
}
