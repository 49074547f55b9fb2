// A task for a hosted bot.
import { refuse } from "../errors.ts";
import { sha256 } from "../files/names.ts";
import { type Run, runIn, runsIn, summaryOf } from "../folds/runs.ts";
import { rosterOf } from "../grants/roster.ts";
import { RUN_ROWS } from "../ledger/kinds.ts";
import type { Event } from "../model/event.ts";
import { oneLine, plain } from "../text/plain.ts";
import { type Crewroom, type Member, hazardsIn, openCards } from "./chat.ts";
import { deliver } from "./deliver.ts";
import { newRunId } from "./ids.ts";
import { taskMessage } from "./messages.ts";
import {
  type Dispatched,
  type Order,
  admit,
  assertApproved,
  openingRows,
  specWarnings,
  startedEntry,
} from "./order.ts";
import { settleRuns } from "./settle.ts";

const closedQuestions = (worker: Member, events: Event[]): string[] =>
  openCards(events)
    .filter(({ kind }) => kind !== "approval")
    .map(({ text }) => `This closes a question that ${worker.name} had open: “${oneLine(text, 200)}”`);

/** The same order, if its last send was left open. Giving the command again is how people retry. */
async function earlierAttempt(room: Crewroom, worker: Member, { task, spec }: Order): Promise<Run | undefined> {
  const blob = sha256(JSON.stringify(plain(task)));
  const last = runsIn(await room.session.ledger.rows(RUN_ROWS)).findLast(
    (run) => run.id === worker.id && run.blob === blob && run.spec === spec?.id,
  );
  if (!last || last.send.state === "done" || last.send.state === "failed") return undefined;
  return runIn(await settleRuns(room, ({ run }) => run === last.run), last.run);
}

export async function dispatch(room: Crewroom, order: Order): Promise<Dispatched> {
  const { ledger } = room.session;
  const { task, spec, run = newRunId() } = order;
  const worker = room.find(order.bot);
  const { name } = worker;
  // Grants go by name, so a namesake of a declared bot has its grants, and has to have its needs_approval too.
  const bot = worker.declared ?? rosterOf({ crews: room.crews, problems: [] }).find(name);
  const { hazards, ...granted } = await admit(ledger, name, bot, order);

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
  hazards.push(
    ...("error" in events
      ? [`The chat of ${name} could not be read, and may hold an open approval card: ${events.error}`]
      : hazardsIn(events, worker)),
  );
  assertApproved(hazards, order);

  await deliver(room, worker, taskMessage({ run, task, spec, ...granted }), (effect) =>
    openingRows({ ...startedEntry(run, worker, task, ledger.dataDir), effect }, order, hazards),
  );
  return {
    ...summaryOf(runIn(runsIn(await ledger.rows(RUN_ROWS)), run)),
    name,
    warnings: [...specWarnings(order), ...closedQuestions(worker, Array.isArray(events) ? events : [])],
  };
}
