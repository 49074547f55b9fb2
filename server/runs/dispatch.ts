import { refuse } from "../errors.ts";
import { sha256 } from "../files/names.ts";
import { gate, gateEntry, grantsOf } from "../grants/gate.ts";
import { rosterOf } from "../grants/roster.ts";
import { readGrants } from "../grants/store.ts";
import { putBlob } from "../ledger/blobs.ts";
import type { Entry } from "../ledger/row.ts";
import { findIrreversible } from "../lint/irreversible.ts";
import type { Event } from "../model/event.ts";
import type { RunSummary } from "../model/records.ts";
import type { SpecView } from "../spec/list.ts";
import { oneLine, plain } from "../text/plain.ts";
import { plural } from "../text/plural.ts";
import { type Crewroom, type Member, hazardsIn, openCards } from "./chat.ts";
import { deliver, newRunId } from "./deliver.ts";
import { type Run, type RunEntry, runIn, runsIn, summaryOf } from "./fold.ts";
import { taskMessage } from "./messages.ts";
import { settleRuns } from "./settle.ts";

interface Order {
  bot: string;
  task: string;
  /** Unset under --no-spec. */
  spec?: SpecView;
  access?: { service: string; scope: string };
  approve: boolean;
  now: number;
}

interface Dispatched extends RunSummary {
  name: string;
  warnings: string[];
}

const MAX_QUOTED = 5;

/** Masked before it is split, since half a secret no longer looks like one. Few, since they go in a ledger row. */
function irreversibleIn(text: string): string[] {
  const quotes = [...new Set(findIrreversible(plain(text)).map(({ sentence }) => `“${oneLine(sentence, 200)}”`))];
  const rest = quotes.splice(MAX_QUOTED);
  return rest.length > 0 ? [...quotes, `and ${plural(rest.length, "more sentence")}`] : quotes;
}

function warningsOf({ spec }: Order, worker: Member, events: Event[]): string[] {
  const inSpec = spec ? irreversibleIn([spec.description, ...spec.steps].join("\n")) : [];
  return [
    ...(spec?.waitsFor.length
      ? [`Spec entry ${spec.id} cannot pass before entry ${spec.waitsFor.join(", ")} does.`]
      : []),
    ...(spec?.passes ? [`Spec entry ${spec.id} has passed already.`] : []),
    ...(inSpec.length > 0 ? [`The spec, which the bot is shown, reads as irreversible: ${inSpec.join(", ")}`] : []),
    ...openCards(events)
      .filter(({ kind }) => kind !== "approval")
      .map(({ text }) => `This closes a question that ${worker.name} had open: “${oneLine(text, 200)}”`),
  ];
}

/** The same order, if its last send was left open. Giving the command again is how people retry. */
async function earlierAttempt(room: Crewroom, worker: Member, { task, spec }: Order): Promise<Run | undefined> {
  const blob = sha256(JSON.stringify(plain(task)));
  const last = runsIn(await room.session.ledger.rows()).findLast(
    (run) => run.id === worker.id && run.blob === blob && run.spec === spec?.id,
  );
  if (!last || last.send.state === "done" || last.send.state === "failed") return undefined;
  return runIn(await settleRuns(room, ({ run }) => run === last.run), last.run);
}

export async function dispatch(room: Crewroom, order: Order): Promise<Dispatched> {
  const { ledger, workspace } = room.session;
  const { task, spec, access, now } = order;
  const worker = room.find(order.bot);
  const { name } = worker;
  // Grants go by name, so a namesake of a declared bot has its grants, and has to have its needs_approval too.
  const bot = worker.declared ?? rosterOf({ crews: room.crews, problems: [] }).find(name);
  const grants = readGrants(workspace.dataDir);

  const decision = access && gate({ grants, bot, ...access, now });
  if (access && decision) await ledger.append(gateEntry(name, access.service, access.scope, decision));
  if (decision?.verdict === "denied")
    throw refuse("the gate denies it", [decision.reason], "Nothing was sent. See `foreman grants list`.");

  const earlier = await earlierAttempt(room, worker, order);
  if (earlier?.send.state === "done")
    return {
      ...summaryOf(earlier),
      name,
      warnings: ["An earlier attempt at this had arrived after all, so nothing was sent again."],
    };
  // No flag lets this through: whoever retypes an irreversible task retypes its --approve too.
  if (earlier && earlier.send.state !== "failed")
    throw refuse(
      `run ${earlier.run} has the same task, and it is uncertain whether that arrived`,
      [],
      "Nothing was sent. If it has not shown in the chat after ten minutes, it has failed, and can be given again.",
    );

  const events = await room.read(worker.id);
  const hazards = [
    ...irreversibleIn(task).map((sentence) => `The task reads as irreversible: ${sentence}`),
    ...(decision?.verdict === "held" ? [`The gate holds it: ${decision.reason}`] : []),
    ...("error" in events
      ? [`The chat of ${name} could not be read, and may hold an open approval card: ${events.error}`]
      : hazardsIn(events, worker)),
  ];
  if (hazards.length > 0 && !order.approve)
    throw refuse("this needs a person's approval", hazards, "Nothing was sent. To go ahead, add --approve.");

  const run = newRunId();
  const message = taskMessage({
    run,
    task,
    spec,
    grants: grantsOf(grants, bot, now),
    needsApproval: bot.needsApproval ?? [],
  });
  await deliver(room, worker, message, (effect): Entry[] => [
    ...(spec ? [] : [{ type: "spec-waived", run, name }]),
    {
      ...startedEntry(run, worker, task, workspace.dataDir),
      spec: spec?.id,
      pin: spec?.pin,
      effect,
      approved: hazards.length > 0 ? hazards : undefined,
    },
  ]);
  return {
    ...summaryOf(runIn(runsIn(await ledger.rows()), run)),
    name,
    warnings: warningsOf(order, worker, Array.isArray(events) ? events : []),
  };
}

export function startedEntry(
  run: string,
  { id, name }: Member,
  task: string,
  dataDir: string,
): RunEntry & { type: "run-started" } {
  return { type: "run-started", run, id, name, task: oneLine(plain(task), 200), blob: putBlob(dataDir, plain(task)) };
}
