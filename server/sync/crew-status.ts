// Each declared bot: whether it is live, what wakes it, and when it was last seen. Pure.
import { blindness } from "../activity/coverage.ts";
import type { Scene } from "../activity/scene.ts";
import { countWakes } from "../activity/wakes.ts";
import { groupsOf, hostedBots, placeOf } from "../model/binding.ts";
import type { Crew, DeclaredBot } from "../model/crew.ts";
import { iso } from "../model/time.ts";
import { type Finding, type RoutineView, routineView, stoppedRoutines } from "./routines.ts";

export interface BotStatus {
  name: string;
  crew: string;
  id: string | null;
  /** Null when the roster could not be read, and for a local member. */
  live: boolean | null;
  local: boolean;
  routines: RoutineView[];
  /** Null when it has said nothing, or that is not known. */
  lastSeenAt: string | null;
  threadRead: boolean;
}

export interface CrewStatus {
  bots: BotStatus[];
  findings: Finding[];
}

function liveBot(scene: Scene, declared: DeclaredBot) {
  const [only, rival] = scene.matches.get(declared) ?? [];
  return only && !rival ? scene.bots.get(only.id) : undefined;
}

function statusOf(scene: Scene, declared: DeclaredBot): BotStatus {
  const bot = liveBot(scene, declared);
  const local = declared.local !== undefined;
  return {
    name: declared.name,
    crew: declared.crew,
    id: bot?.id ?? null,
    live: local || !scene.roster ? null : Boolean(scene.matches.get(declared)?.length),
    local,
    routines: declared.routines.map((routine) => routineView(declared, routine, scene.now)),
    lastSeenAt: iso(bot?.activity.at(-1)?.at ?? null),
    threadRead: bot !== undefined && !blindness(bot) && !bot.thread.problem,
  };
}

function absences(scene: Scene, crew: Crew): Finding[] {
  const hosted = hostedBots([crew]);
  const count = (bot: DeclaredBot) => scene.matches.get(bot)?.length ?? 0;
  if (hosted.length > 0 && hosted.every((bot) => count(bot) === 0)) {
    return [
      {
        finding: "git-only",
        summary: `The crew ${crew.name} exists in git only. \`foreman sync plan\` shows what would be created.`,
        evidence: crew.file,
      },
    ];
  }
  return hosted
    .filter((bot) => count(bot) !== 1)
    .map((bot) => ({
      finding: count(bot) === 0 ? "missing" : "ambiguous",
      summary:
        count(bot) === 0
          ? `${bot.name} is declared, but not on the account.`
          : `${count(bot)} bots on the account are named ${bot.name}.`,
      evidence: placeOf(bot),
    }));
}

/** A bot runs only when a routine, a person or a peer wakes it; and a peer can only if something wakes that peer. */
function unwoken(scene: Scene): Finding[] {
  const bots = hostedBots(scene.crews);
  const wasWoken = (declared: DeclaredBot) => {
    const bot = liveBot(scene, declared);
    return bot !== undefined && Object.values(countWakes(bot)).some(Boolean);
  };
  const reached = new Set(bots.filter((bot) => bot.routines.length > 0 || wasWoken(bot)).map(({ name }) => name));
  for (const name of reached) {
    for (const { members } of groupsOf(scene.crews))
      if (members.includes(name)) for (const member of members) reached.add(member);
  }
  return bots
    .filter(({ name }) => !reached.has(name))
    .map((bot) => ({
      finding: "nothing-wakes",
      summary: `Nothing wakes ${bot.name}: it has no routine, shares no group with a bot that does, and was not seen to be woken this shift.`,
      evidence: placeOf(bot),
    }));
}

export function crewStatus(scene: Scene): CrewStatus {
  return {
    bots: scene.crews.flatMap(({ bots }) => bots).map((bot) => statusOf(scene, bot)),
    findings: [
      ...(scene.roster ? scene.crews.flatMap((crew) => absences(scene, crew)) : []),
      ...hostedBots(scene.crews).flatMap((bot) => stoppedRoutines(bot, liveBot(scene, bot)?.thread)),
      ...unwoken(scene),
    ],
  };
}
