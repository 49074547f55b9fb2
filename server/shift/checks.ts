// Runs the indicators on one bot, and keeps apart what fired from what could not be checked.
import { blindness, gapsOf, unseenGroup } from "../activity/coverage.ts";
import type { Bot, Scene } from "../activity/scene.ts";
import { INDICATORS } from "../indicators/index.ts";
import type { Finding, Indicator } from "../indicators/indicator.ts";
import { once } from "../model/collections.ts";
import type { Event } from "../model/event.ts";
import type { IndicatorId } from "../model/settings.ts";
import type { Card } from "../model/shift.ts";
import { plain } from "../text/plain.ts";

export interface Checks {
  findings: (Finding & { indicator: IndicatorId })[];
  unchecked: Card["unchecked"];
  /** Why the card cannot read as clear, even if nothing fired. */
  doubt?: string;
}

const GAP = "entries that may hold its reply were never seen";

const lasts = ({ endedAt }: Finding) => endedAt === undefined;

/** A silence that runs into entries never seen ends there: the bot may have spoken in them. */
function untilGap(bot: Bot, id: IndicatorId, finding: Finding): Finding[] {
  const { since, endedAt, state, events } = finding;
  if (since === null) return [finding];
  const { firesAt = since } = finding;
  // A reply is due in the chat that asked for it, or in the bot's own. Any chat can break a general silence.
  const hides = ({ thread }: Event) => state === "quiet" || thread === bot.id || thread === events[0]?.thread;
  const gaps = gapsOf(bot)
    .filter(({ from, to, event }) => to > since && (from ?? 0) < (endedAt ?? Infinity) && hides(event))
    .toSorted((a, b) => (a.from ?? 0) - (b.from ?? 0));
  const [first] = gaps;
  if (!first) return [finding];
  const longEnoughAfter = gaps.every(({ to }) => to + firesAt - since <= bot.now);
  if (id === "silent-bot" && lasts(finding) && longEnoughAfter) return [finding];
  return first.from !== null && first.from > firesAt ? [{ ...finding, endedAt: first.from }] : [];
}

export const checksOf = once((bot: Bot): Checks => {
  const blind = blindness(bot);
  const behind = bot.thread.problem && `nothing newer could be read: ${bot.thread.problem}`;
  const checks: Checks = { findings: [], unchecked: [], doubt: blind ?? behind };

  function run({ id, check, readsSilence, notLocal, notMember, ofWorkflows }: Indicator): string | undefined {
    if (bot.ignore.has(id)) return "turned off";
    if (!ofWorkflows && bot.agent.workflow) return "a workflow's bots have cards of their own";
    if (notLocal && bot.agent.local) return notLocal;
    if (notMember && bot.agent.member) return notMember;
    if (!check) return id === "steps-per-task" ? blind : undefined;
    if (blind && readsSilence) return blind;
    const result = check(bot);
    if ("unchecked" in result) {
      if (result.inDoubt) checks.doubt ??= result.unchecked;
      return result.unchecked;
    }
    const findings = readsSilence ? result.flatMap((finding) => untilGap(bot, id, finding)) : result;
    for (const finding of findings) checks.findings.push({ ...finding, indicator: id });
    if (findings.some(lasts)) {
      const unseen = readsSilence ? unseenGroup(bot) : undefined;
      return unseen && `${unseen}, and may hold its reply`;
    }
    if (result.some(lasts)) {
      checks.doubt ??= GAP;
      return GAP;
    }
    return blind ?? behind ?? (id === "waiting-on-human" || id === "handoff-drop" ? unseenGroup(bot) : undefined);
  }

  for (const indicator of INDICATORS) {
    const reason = run(indicator);
    if (reason) checks.unchecked.push({ indicator: indicator.id, reason: plain(reason) });
  }
  return checks;
});

export const firing = (bot: Bot): Checks["findings"] => checksOf(bot).findings.filter(lasts);

/** The bots that get a card. One that was only for a run which is over goes, unless something fired on it. */
export const withCards = ({ bots }: Scene): Bot[] =>
  [...bots.values()].filter(
    (bot) => !bot.agent.isSpent || checksOf(bot).findings.some(({ indicator }) => indicator !== "unverified-claim"),
  );
