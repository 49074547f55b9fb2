// A plan from a fresh reading of the files and the account, with the fingerprints that tie an apply to it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../files/names.ts";
import type { Binding } from "../model/binding.ts";
import type { Declared } from "../model/crew.ts";
import type { Agent } from "../model/observation.ts";
import { readBindings } from "../workspace/bindings.ts";
import { type GitState, filesOf, gitStateOf } from "../workspace/git.ts";
import { type Plan, plan } from "./plan.ts";
import { type Limits, doubtAbout, refusalsOf } from "./refusals.ts";
import { freshRoster } from "./roster.ts";
import { type Session, refuse, soundCrews } from "./session.ts";
import { type OpenEffect, openEffects } from "./settle.ts";

export interface PlanOptions {
  prune: boolean;
  /** Forget the bindings, and bind by name afresh. */
  rebind: boolean;
  /** Count a create that the host accepted but does not list as failed, without waiting for the list. */
  retryUncertain?: boolean;
}

export interface Fingerprints {
  files: string;
  account: string;
  changes: string;
}

export interface Review {
  options: PlanOptions;
  declared: Declared;
  roster: Agent[];
  git: GitState;
  plan: Plan;
  /** Left open by an earlier apply. */
  open: OpenEffect[];
  fingerprints: Fingerprints;
}

/** Linux caps one argument at 131,071 bytes, and gbot may need a flag in the same one. Windows caps the whole line. */
function limitsOf({ program, config: { accountCap } }: Session): Limits {
  if (process.platform !== "win32")
    return { argumentBytes: 131_071 - "--description=".length, lineBreaks: true, accountCap };
  const isShim = /\.(?:cmd|bat)$/i.test(program.file);
  return { argumentBytes: isShim ? 2000 : 15_000, lineBreaks: !isShim, accountCap };
}

const digest = (value: unknown) => sha256(JSON.stringify(value));
const byId = (a: { id: string }, b: { id: string }) => Number(a.id > b.id) - Number(a.id < b.id);

/** The bindings as they will be once the open effects are settled. */
function afterSettling(bindings: Binding[], open: OpenEffect[]): Binding[] {
  const landed = open.flatMap(({ write, outcome: { state, id } }) => (state === "done" && id ? { ...write, id } : []));
  const deleted = new Set(landed.filter(({ action }) => action === "delete").map(({ id }) => id));
  const created = landed.filter(({ action }) => action === "create").map(({ kind, name, id }) => ({ kind, name, id }));
  const replaced = (binding: Binding) =>
    created.some(({ kind, name }) => kind === binding.kind && name === binding.name);
  return [...bindings.filter((binding) => !deleted.has(binding.id) && !replaced(binding)), ...created];
}

/** The roster, with the bindings and open effects that go with it. One that cannot be believed is refused. */
export async function readAccount(session: Session, { rebind, retryUncertain = false }: Omit<PlanOptions, "prune">) {
  const stored = rebind ? [] : readBindings(session.workspace.dataDir);
  const roster = await freshRoster(session.account);
  const open = await openEffects(session.ledger, roster, { giveUp: rebind || retryUncertain });
  const bindings = rebind ? [] : afterSettling(stored, open);
  const deleting = new Set(open.filter(({ write }) => write.action === "delete").map(({ effect }) => effect.id));
  const hadBots = session.source.retainedRoster().some(({ kind, id }) => kind === "bot" && !deleting.has(id));
  const doubt = rebind ? undefined : doubtAbout(roster, { bindings }, hadBots);
  if (doubt) throw refuse("this does not look like the account that foreman knows", [doubt]);
  return { roster, open, bindings };
}

/** Reads, and changes nothing. `settled` is called once the account can be believed, before anything else is refused. */
export async function review(
  session: Session,
  options: PlanOptions,
  settled?: (open: OpenEffect[]) => Promise<void>,
): Promise<Review> {
  const { workspace, config } = session;
  const declared = soundCrews(workspace.root, config);
  const { crews } = declared;
  const files = filesOf(crews).map((file) => [file, sha256(readFileSync(join(workspace.root, file)))]);
  const [git, { roster, open, bindings }] = await Promise.all([
    gitStateOf(workspace, crews),
    readAccount(session, options),
  ]);
  await settled?.(open);

  const inputs = { crews, roster, bindings, prune: options.prune };
  const made = plan(inputs);
  const pending = open
    .filter(({ outcome }) => outcome.state === "uncertain")
    .map(
      ({ write, outcome }) =>
        `Creating the ${write.kind} "${write.name}" is uncertain: ${outcome.reason}. If you can see in the app that it is not there, pass --retry-uncertain.`,
    );
  const refusals = [...pending, ...refusalsOf(made, inputs, limitsOf(session))];
  if (refusals.length > 0) throw refuse("this plan cannot be applied safely", refusals);

  const account = roster.map((agent) => ({ ...agent, members: agent.members.toSorted() })).toSorted(byId);
  const fingerprints = {
    files: digest(files),
    account: digest(account),
    changes: digest([made.changes, made.adoptions]),
  };
  return { options, declared, roster, git, plan: made, open, fingerprints };
}

/** Refuses to go on unless `now` is exactly what was reviewed. */
export function assertUnmoved(reviewed: Fingerprints, now: Fingerprints): void {
  const moved = [
    ...(reviewed.files === now.files ? [] : ["The crew files have changed since the plan was made."]),
    ...(reviewed.account === now.account ? [] : ["The account has changed since the plan was made."]),
  ];
  if (moved.length === 0 && reviewed.changes !== now.changes)
    moved.push("The bindings have changed since the plan was made.");
  if (moved.length > 0)
    throw refuse("the plan is stale", moved, "Nothing was changed. Make a new plan, and review it.");
}
