// Each declared bot: whether it is live, what wakes it, and when it was last seen. Pure.
import { blindness, gapsOf, isPartial, unseenGroup } from "../activity/coverage.ts";
import type { Bot, Scene } from "../activity/scene.ts";
import { countWakes } from "../activity/wakes.ts";
import { groupsOf, hostedBots, placeOf } from "../model/binding.ts";
import type { Crew, DeclaredBot } from "../model/crew.ts";
import { iso } from "../model/time.ts";
import { type Finding, type RoutineView, routineView, stoppedRoutines } from "./routines.ts";

export interface BotStatus {
  name: string;
  crew: string;
  id: string | null;
  /** Null when that is not known, and for a local member. */
  live: boolean | null;
  local: boolean;
  routines: RoutineView[];
  /** Its latest activity that has a time. */
  lastSeenAt: string | null;
  /** False when it may have spoken since, unseen. Only when true does a null `lastSeenAt` mean never. */
  lastSeenIsExact: boolean;
}

export interface CrewStatus {
  bots: BotStatus[];
  findings: Finding[];
}

const countOf = (scene: Scene, declared: DeclaredBot) => scene.matches.get(declared)?.length ?? 0;

function liveBot(scene: Scene, declared: DeclaredBot): Bot | undefined {
  const [only, rival] = scene.matches.get(declared) ?? [];
  return only && !rival ? scene.bots.get(only.id) : undefined;
}

const isUnread = (bot: Bot) => blindness(bot) !== undefined || bot.thread.problem !== undefined;

function mayHaveSpokenUnseen(bot: Bot): boolean {
  const last = bot.activity.at(-1);
  const behind = bot.now < bot.scene.now || unseenGroup(bot) !== undefined;
  return isUnread(bot) || behind || last?.at === null || gapsOf(bot).some(({ to }) => to > (last?.at ?? 0));
}

function statusOf(scene: Scene, declared: DeclaredBot, knowsAbsence: boolean): BotStatus {
  const bot = liveBot(scene, declared);
  const local = declared.local !== undefined;
  return {
    name: declared.name,
    crew: declared.crew,
    id: bot?.id ?? null,
    live: countOf(scene, declared) > 0 || (knowsAbsence && !local ? false : null),
    local,
    routines: declared.routines.map((routine) => routineView(declared, routine, scene.now)),
    lastSeenAt: iso(bot?.activity.findLast(({ at }) => at !== null)?.at ?? null),
    lastSeenIsExact: bot !== undefined && !mayHaveSpokenUnseen(bot),
  };
}

const about = (bot: DeclaredBot, finding: string, summary: string): Finding => ({
  finding,
  summary,
  evidence: placeOf(bot),
});

function absences(scene: Scene, crew: Crew): Finding[] {
  const hosted = hostedBots([crew]);
  const absent = hosted.filter((bot) => countOf(scene, bot) === 0);
  if (absent.length === 0 || absent.length < hosted.length)
    return absent.map((bot) => about(bot, "missing", `${bot.name} is declared, but not on the account.`));
  const summary = `The crew ${crew.name} exists in git only. \`foreman sync plan\` shows what would be created.`;
  return [{ finding: "git-only", summary, evidence: crew.file }];
}

function ambiguity(scene: Scene, bot: DeclaredBot): Finding[] {
  const count = countOf(scene, bot);
  return count > 1 ? [about(bot, "ambiguous", `${count} bots on the account are named ${bot.name}.`)] : [];
}

/** A bot runs only when a routine, a person or a peer wakes it; and a peer can only if something wakes that peer. */
function unwoken(scene: Scene, knowsAbsence: boolean): Finding[] {
  const bots = hostedBots(scene.crews);
  const wasWoken = (bot: Bot | undefined) => bot !== undefined && Object.values(countWakes(bot)).some(Boolean);
  const starters = bots.filter((bot) => bot.routines.length > 0 || wasWoken(liveBot(scene, bot)));
  const reached = new Set(starters.map(({ name }) => name));
  const groups = groupsOf(scene.crews);
  for (const name of reached) {
    for (const { members } of groups) if (members.includes(name)) for (const member of members) reached.add(member);
  }

  function findingOn(declared: DeclaredBot): Finding {
    const bot = liveBot(scene, declared);
    const seen = bot ? !isUnread(bot) && !isPartial(bot) : knowsAbsence && countOf(scene, declared) === 0;
    const why = "it has no routine, and no group with a bot that something wakes";
    const summary = seen
      ? `Nothing wakes ${declared.name}: ${why}.`
      : `Nothing declared wakes ${declared.name}: ${why}. Whether anything else does is unknown.`;
    return about(declared, "nothing-wakes", summary);
  }
  return bots.filter(({ name }) => !reached.has(name)).map(findingOn);
}

/** What a `stale` roster lacks may have been made since. */
export function crewStatus(scene: Scene, { stale }: { stale: boolean }): CrewStatus {
  const knowsAbsence = scene.roster !== null && !stale;
  const hosted = hostedBots(scene.crews);
  return {
    bots: scene.crews.flatMap(({ bots }) => bots).map((bot) => statusOf(scene, bot, knowsAbsence)),
    findings: [
      ...(knowsAbsence ? scene.crews.flatMap((crew) => absences(scene, crew)) : []),
      ...hosted.flatMap((bot) => ambiguity(scene, bot)),
      ...hosted.flatMap((bot) => stoppedRoutines(bot, liveBot(scene, bot)?.thread)),
      ...unwoken(scene, knowsAbsence),
    ],
  };
}
