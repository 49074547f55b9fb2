// The environment of an agent, and of the --verify command: all of foreman's, but for its own secrets. Pure.
import { OTHER_REPOSITORY } from "../files/git-env.ts";
import { isAbsolute } from "node:path";
import type { Config } from "../model/settings.ts";

/** A shorter value could be in another variable by chance. */
const MIN_SECRET = 12;

const WITHHELD = [
  /^FOREMAN_/,
  // gbot's login and gateway.
  /^(?:GROK_BOT|SAND)_|^CURSOR_(?:ACCESS_TOKEN|API_BASE_URL)$/,
  /^(?:GH|GITHUB)_(?:\w+_)?(?:TOKEN|PAT|SECRET|PRIVATE_KEY)(?:_|$)/,
  /^(?:TELEGRAM|SLACK)_\w*(?:TOKEN|HOOK|SECRET)/,
];

/** The others among those hold settings, which any variable may share. */
const HOLDS_SECRET = /TOKEN|SECRET|HOOK|KEY|HEADERS|_PAT(?:_|$)/;

/** A grant may name one of these, for a hosted bot's sake. A local agent still has to log in. */
const AGENT_LOGIN =
  /^(?:(?:OPENAI|CODEX|OPENCODE|ANTHROPIC|XAI)_API_KEY|ANTHROPIC_AUTH_TOKEN|CLAUDE_CODE_OAUTH_TOKEN)$/;

/** The values of every key that ends in "Env", however deep. */
function variablesIn(value: unknown, key = ""): string[] {
  if (typeof value === "string") return key.endsWith("Env") ? [value] : [];
  if (Array.isArray(value)) return value.flatMap((item) => variablesIn(item, key));
  return Object.entries(Object(value)).flatMap(([name, item]) => variablesIn(item, name));
}

/** `alsoWithout` names more variables to leave out, such as those that grants refer to. */
export function childEnvironment(
  config: Config,
  env: NodeJS.ProcessEnv = process.env,
  alsoWithout: string[] = [],
): Record<string, string> {
  const upper = (name: string) => name.toUpperCase();
  const configured = variablesIn(config).map(upper);
  const named = new Set([...configured, ...alsoWithout.map(upper)]);
  const all = Object.entries(env).flatMap(([name, value]) =>
    value === undefined ? [] : [{ name, key: upper(name), value }],
  );
  const isWithheld = (key: string) => named.has(key) || WITHHELD.some((form) => form.test(key));
  const secrets = all
    .filter(({ key }) => named.has(key) || (isWithheld(key) && HOLDS_SECRET.test(key)))
    .map(({ value }) => value.trim())
    .filter((value) => value.length >= MIN_SECRET);
  // A URL or a header may have a secret within it. PATH that has such a value within it has it as a folder's name.
  const isCopy = (value: string) => secrets.some((each) => (isAbsolute(value) ? value === each : value.includes(each)));
  const kept = all.filter(({ key, value }) =>
    AGENT_LOGIN.test(key)
      ? !configured.includes(key)
      : !isWithheld(key) && !OTHER_REPOSITORY.test(key) && !isCopy(value),
  );
  return Object.fromEntries(kept.map(({ name, value }) => [name, value]));
}
