// What every task has to get past, whether its worker is hosted or local.
import { ForemanError, refuse } from "../errors.ts";
import type { RunEntry } from "../folds/runs.ts";
import { gate, gateEntry, grantsOf } from "../grants/gate.ts";
import type { Grantee } from "../grants/grant.ts";
import { readGrants } from "../grants/store.ts";
import { putBlob } from "../ledger/blobs.ts";
import type { Ledger } from "../ledger/ledger.ts";
import type { Entry } from "../ledger/row.ts";
import { findIrreversible } from "../lint/irreversible.ts";
import type { Party } from "../model/event.ts";
import type { RunSummary } from "../model/records.ts";
import type { SpecView } from "../spec/list.ts";
import { oneLine, plain } from "../text/plain.ts";
import { plural } from "../text/plural.ts";
import type { Brief } from "./messages.ts";

export interface Order {
  bot: string;
  task: string;
  /** Unset under --no-spec. */
  spec?: SpecView;
  access?: { service: string; scope: string };
  /** Whatever needs it, or just these hazards. */
  approve: boolean | string[];
  now: number;
  /** The run's id, where the ledger has named it beforehand. */
  run?: string;
}

export interface Dispatched extends RunSummary {
  name: string;
  warnings: string[];
}

type Started = RunEntry & { type: "run-started" };

const MAX_QUOTED = 5;

/** Masked before it is split, since half a secret no longer looks like one. Few, since they go in a ledger row. */
function irreversibleIn(text: string): string[] {
  const quotes = [...new Set(findIrreversible(plain(text)).map(({ sentence }) => `“${oneLine(sentence, 200)}”`))];
  const rest = quotes.splice(MAX_QUOTED);
  return rest.length > 0 ? [...quotes, `and ${plural(rest.length, "more sentence")}`] : quotes;
}

export function specWarnings({ spec }: Order): string[] {
  const inSpec = spec ? irreversibleIn([spec.description, ...spec.steps].join("\n")) : [];
  return [
    ...(spec?.waitsFor.length
      ? [`Spec entry ${spec.id} cannot pass before entry ${spec.waitsFor.join(", ")} does.`]
      : []),
    ...(spec?.passes ? [`Spec entry ${spec.id} has passed already.`] : []),
    ...(inSpec.length > 0 ? [`The spec, which the bot is shown, reads as irreversible: ${inSpec.join(", ")}`] : []),
  ];
}

export const taskHazards = (task: string): string[] =>
  irreversibleIn(task).map((sentence) => `The task reads as irreversible: ${sentence}`);

/** Asks the gate. Gives what needs a person's approval, and what the worker is to be told of its grants. */
export async function admit(
  ledger: Ledger,
  name: string,
  bot: Grantee,
  { task, access, now }: Order,
): Promise<{ hazards: string[] } & Pick<Brief, "grants" | "needsApproval">> {
  const grants = readGrants(ledger.dataDir);
  const decision = access && gate({ grants, bot, ...access, now });
  if (access && decision) await ledger.append(gateEntry(name, access.service, access.scope, decision));
  if (decision?.verdict === "denied")
    throw refuse("the gate denies it", [decision.reason], "Nothing was sent. See `foreman grants list`.");
  return {
    hazards: [...taskHazards(task), ...(decision?.verdict === "held" ? [`The gate holds it: ${decision.reason}`] : [])],
    grants: grantsOf(grants, bot, now),
    needsApproval: bot.needsApproval ?? [],
  };
}

export class NeedsApproval extends ForemanError {
  readonly hazards: string[];

  constructor(hazards: string[]) {
    const { message, fix } = refuse(
      "this needs a person's approval",
      hazards,
      "Nothing was sent. To go ahead, add --approve.",
    );
    super(message, fix, { exitCode: 1 });
    this.hazards = hazards;
  }
}

export function assertApproved(hazards: string[], { approve = [] }: Partial<Pick<Order, "approve">>): void {
  const open = approve === true ? [] : hazards.filter((hazard) => !approve || !approve.includes(hazard));
  if (open.length > 0) throw new NeedsApproval(open);
}

export function startedEntry(run: string, { id, name }: Party, task: string, dataDir: string): Started {
  return { type: "run-started", run, id, name, task: oneLine(plain(task), 200), blob: putBlob(dataDir, plain(task)) };
}

/** The rows with which a dispatched run enters the ledger. */
export const openingRows = (started: Started, { spec }: Order, hazards: string[]): Entry[] => [
  ...(spec ? [] : [{ type: "spec-waived", run: started.run, name: started.name }]),
  { ...started, spec: spec?.id, pin: spec?.pin, approved: hazards.length > 0 ? hazards : undefined },
];
