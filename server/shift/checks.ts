// Runs the indicators on one bot, and keeps apart what fired from what could not be checked.
import { blindness, gapsOf, unseenGroup } from "../activity/coverage.ts";
import type { Bot } from "../activity/scene.ts";
import { INDICATORS } from "../indicators/index.ts";
import type { Finding, Indicator } from "../indicators/indicator.ts";
import { once } from "../model/collections.ts";
import type { IndicatorId } from "../model/settings.ts";
import type { Card } from "../model/shift.ts";
import { plain } from "../text/plain.ts";

export interface Checks {
  findings: (Finding & { indicator: IndicatorId })[];
  unchecked: Card["unchecked"];
  /** Why the card cannot read as clear, even if nothing fired. */
  doubt?: string;
}

/** A silence that runs into entries never seen ends there: the bot may have spoken in them. */
function untilGap(bot: Bot, finding: Finding): Finding[] {
  const { since, firesAt = since, endedAt } = finding;
  const gap = gapsOf(bot).find(({ from, to }) => to > (since ?? 0) && (from ?? 0) < (endedAt ?? Infinity));
  if (!gap || since === null) return [finding];
  // What is open now is still judged on the stretch after the gap, if that alone is long enough.
  if (endedAt === undefined && gap.to + ((firesAt ?? since) - since) <= bot.now && finding.state === "quiet")
    return [finding];
  return gap.from !== null && gap.from > (firesAt ?? since) ? [{ ...finding, endedAt: gap.from }] : [];
}

export const checksOf = once((bot: Bot): Checks => {
  const blind = blindness(bot);
  const behind = bot.thread.problem && `nothing newer could be read: ${bot.thread.problem}`;
  const checks: Checks = { findings: [], unchecked: [], doubt: blind ?? behind };

  function run({ id, check, readsSilence }: Indicator): string | undefined {
    if (bot.ignore.has(id)) return "turned off";
    if (!check) return id === "steps-per-task" ? blind : undefined;
    if (blind && readsSilence) return blind;
    const result = check(bot);
    if ("unchecked" in result) {
      if (result.inDoubt) checks.doubt ??= result.unchecked;
      return result.unchecked;
    }
    const findings = readsSilence ? result.flatMap((finding) => untilGap(bot, finding)) : result;
    for (const finding of findings) checks.findings.push({ ...finding, indicator: id });
    if (findings.some(({ endedAt }) => endedAt === undefined)) return undefined;
    return blind ?? behind ?? (id === "waiting-on-human" || id === "handoff-drop" ? unseenGroup(bot) : undefined);
  }

  for (const indicator of INDICATORS) {
    const reason = run(indicator);
    if (reason) checks.unchecked.push({ indicator: indicator.id, reason: plain(reason) });
  }
  return checks;
});

/** The findings that last. */
export const firing = (bot: Bot): Checks["findings"] =>
  checksOf(bot).findings.filter(({ endedAt }) => endedAt === undefined);
