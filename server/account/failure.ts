import { ForemanError } from "../errors.ts";
import { oneLine, plain } from "../text/plain.ts";

/** gbot ran into its deadline. */
export class NoAnswer extends ForemanError {}

const SIGN_IN = "Sign in to the Grok Bot desktop app, or set gbot's own login variables (see `gbot --help`).";

/** The first that matches what gbot said. */
const CURES: [RegExp, string][] = [
  [/descriptor version/i, "This gbot cannot read the app's login. Upgrade gbot, or use `--source app`."],
  [/\b417\b/, "The account's computer is asleep. Open Grok Bot to wake it, or try again in a minute."],
  [/\b40[13]\b|unauthori[sz]ed|ACCESS_TOKEN|GATEWAY_TOKEN|not (?:logged|signed) in/i, SIGN_IN],
  [/\b429\b|rate.?limit/i, "The host asks for fewer requests. Try again in a few minutes."],
  [/\b5\d\d\b/, "The host is in trouble. Try again later; if it lasts, upgrade gbot."],
  [/fetch failed|ECONN|ENOTFOUND|EAI_AGAIN|timed? ?out/i, "Check the network, then try again."],
];

/** From 0.3 on, an error may be a line of JSON. */
function messageOf(output: string): string {
  const quoted = /"(?:message|error)"\s*:\s*"((?:[^"\\]|\\.){1,2000})"/.exec(output)?.[1];
  return quoted?.replace(/\\n/g, " ").replace(/\\(["\\/])/g, "$1") ?? output;
}

/** What a failed gbot printed, as cause and cure. */
export function failureOf(command: string, output: string): ForemanError {
  const said = oneLine(plain(messageOf(output)), 300);
  const cure = CURES.find(([pattern]) => pattern.test(said))?.[1];
  return new ForemanError(
    `gbot ${command} failed: ${said || "it gave no reason"}`,
    cure ?? "Run `gbot bots list` to see whether gbot works by itself.",
  );
}
