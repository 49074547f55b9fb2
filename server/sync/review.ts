// A plan from a fresh reading of the files and the account.
import { refuse } from "../errors.ts";
import { EFFECT_ROWS } from "../ledger/kinds.ts";
import type { Binding } from "../model/binding.ts";
import type { Crew, Declared } from "../model/crew.ts";
import type { Agent } from "../model/observation.ts";
import { readBindings, salvageBindings } from "../workspace/bindings.ts";
import { type GitState, gitStateOf } from "../workspace/git.ts";
import { type Fingerprints, fingerprintsOf } from "./fingerprints.ts";
import { argumentLimits } from "../account/limits.ts";
import { type Plan, plan } from "./plan.ts";
import { refusalsOf } from "./refusals.ts";
import { doubtAbout, expectedOf, freshRoster, isListed } from "./roster.ts";
import type { Session } from "../workspace/session.ts";
import { soundCrews } from "../workspace/site.ts";
import {
  type OpenEffect,
  afterSettling,
  deletedIds,
  openEffects,
  stillUncertain,
  undeleted,
  withoutDeleted,
} from "./settle.ts";

export interface PlanOptions {
  prune: boolean;
  /** Forget the bindings whose ids this account does not list, and bind those by name afresh. */
  rebind: boolean;
  /** Count a create that the host accepted but does not list as failed, without waiting for the list. */
  retryUncertain?: boolean;
}

interface Account {
  roster: Agent[];
  /** Left open by an earlier apply. */
  open: OpenEffect[];
  /** As they will be once those are settled. */
  bindings: Binding[];
}

export interface Review extends Account {
  options: PlanOptions;
  declared: Declared;
  git: GitState;
  plan: Plan;
  fingerprints: Fingerprints;
}

/** A roster that cannot be believed is refused. */
export async function readAccount(
  session: Session,
  crews: Crew[],
  options: Omit<PlanOptions, "prune">,
): Promise<Account> {
  const { rebind, retryUncertain = false } = options;
  const { dataDir } = session.workspace;
  const roster = await freshRoster(session.account);
  const rows = await session.ledger.rows(EFFECT_ROWS);
  const open = openEffects(dataDir, rows, roster, { giveUp: rebind || retryUncertain });
  const stored = rebind
    ? salvageBindings(dataDir).filter((binding) => isListed(binding, roster))
    : afterSettling(readBindings(dataDir), open);
  // Of two bindings with one name, the later holds.
  const bindings = [...undeleted(rows, roster, stored), ...stored];
  if (rebind) return { roster, open, bindings };

  // What foreman itself set out to delete is not missed.
  const deleted = deletedIds(rows, roster);
  const kept = <T extends { id: string }>(list: T[]) => list.filter(({ id }) => !deleted.has(id));
  // Until foreman has deleted something, no roster need be retained, and any binding shows that there were bots.
  const lastSeen = [...kept(session.source.retainedRoster()), ...(deleted.size === 0 ? bindings : [])];
  const doubt = doubtAbout(roster, expectedOf(kept(bindings), crews, roster), lastSeen);
  if (doubt) throw refuse("this does not look like the account that foreman knows", [doubt]);
  return { roster, open, bindings: withoutDeleted(bindings, rows, open, roster) };
}

/** Reads, and changes nothing. `settled` is called once the account can be believed, before the plan can be refused. */
export async function review(
  session: Session,
  options: PlanOptions,
  settled?: (open: OpenEffect[]) => Promise<void>,
): Promise<Review> {
  const { workspace, config, program } = session;
  const declared = soundCrews(workspace.root, config);
  const { crews } = declared;
  const [git, account] = await Promise.all([gitStateOf(workspace, crews), readAccount(session, crews, options)]);
  await settled?.(account.open);

  const inputs = { ...account, crews, prune: options.prune };
  const made = plan(inputs);
  const limits = { ...argumentLimits(program), accountCap: config.accountCap };
  const refusals = [...stillUncertain(account.open), ...refusalsOf(made, inputs, limits)];
  if (refusals.length > 0) throw refuse("this plan cannot be applied safely", refusals);
  const fingerprints = fingerprintsOf(workspace.root, crews, account.roster, made);
  return { ...account, options, declared, git, plan: made, fingerprints };
}
