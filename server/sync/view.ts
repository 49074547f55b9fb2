// A plan as people and scripts see it: masked, and with what they should know before they approve it.
import { type Binding, hostedBots } from "../model/binding.ts";
import { describeProblem } from "../model/crew.ts";
import { iso } from "../model/time.ts";
import { judge } from "../shift/judge.ts";
import { plainDeep } from "../text/plain.ts";
import type { GitState } from "../workspace/git.ts";
import type { Fingerprints } from "./fingerprints.ts";
import { type Change, idsByName } from "./plan.ts";
import { massDeletion } from "./refusals.ts";
import type { Review } from "./review.ts";
import { type Finding, type RoutineView, routineView, stoppedRoutines } from "./routines.ts";
import type { Session } from "../workspace/session.ts";
import { busyWarnings, deletionWarnings, namesakeWarnings, touchedBy, unlisted, vanishedWarnings } from "./warnings.ts";

export interface PlanView extends GitState {
  version: 1;
  plannedAt: string;
  fixture: boolean;
  timezone: string;
  prune: boolean;
  rebind: boolean;
  changes: Change[];
  adoptions: Binding[];
  orphans: Binding[];
  routines: RoutineView[];
  findings: Finding[];
  warnings: string[];
  cannotSee: string[];
  fingerprints: Fingerprints;
}

const CANNOT_SEE = ["whether routines are armed", "what a bot holds in memory, which may outweigh its instructions"];

const LISTS_NOTHING =
  "The account lists nothing. A host in trouble answers the same way, so look in the app first: what is there would be created a second time.";

function gitWarnings({ uncommitted, error }: GitState): string[] {
  const apply = "apply refuses that without --allow-dirty.";
  if (error) return [`git cannot tell whether the crew files are committed (${error}); ${apply}`];
  return uncommitted.length > 0 ? [`Uncommitted: ${uncommitted.join(", ")}; ${apply}`] : [];
}

/** Reads the transcripts, for what the bots are doing and what became of their routines. */
export async function viewOf(
  session: Session,
  { options, declared, roster, bindings, git, plan, open, fingerprints }: Review,
  now: number,
): Promise<PlanView> {
  const { source, config, workspace } = session;
  const ids = idsByName(plan.matches);
  const touched = new Set(plan.changes.flatMap((change) => touchedBy(change, roster, ids)));
  if (ids.size + touched.size > 0) await source.refresh();
  const observation = source.observe(now);
  const cards = touched.size > 0 ? judge({ observation, config, declared, bindings: plan.bindings, now }).cards : [];
  const bots = hostedBots(declared.crews);
  const mass = massDeletion(plan);

  return plainDeep({
    version: 1,
    plannedAt: iso(now),
    fixture: workspace.simulated !== undefined,
    timezone: config.timezone,
    ...git,
    prune: options.prune,
    rebind: options.rebind,
    changes: plan.changes,
    adoptions: plan.adoptions,
    orphans: plan.orphans,
    routines: bots.flatMap((bot) => bot.routines.map((routine) => routineView(bot, routine, now))),
    findings: bots.flatMap((bot) => stoppedRoutines(bot, observation.threads.get(ids.get(bot.name) ?? ""))),
    warnings: [
      ...open.map(
        ({ write, outcome }) =>
          `An earlier apply left "${write.action} ${write.kind} ${write.name}" uncertain. By the account, it ${outcome.state === "done" ? "landed" : "did not land"}.`,
      ),
      ...declared.problems.map(describeProblem),
      ...gitWarnings(git),
      ...(roster.length === 0 ? [LISTS_NOTHING] : []),
      ...busyWarnings(touched, roster, cards),
      ...vanishedWarnings(plan, bindings),
      ...namesakeWarnings(plan, roster),
      ...deletionWarnings(plan, roster),
      ...(mass ? [`${mass} apply refuses that without --allow-mass-delete.`] : []),
    ],
    cannotSee: [...CANNOT_SEE, ...unlisted(plan)],
    fingerprints,
  });
}
