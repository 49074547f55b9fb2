// What a worker has to show for a run, or for a claim that came from none.
import { refuse } from "../errors.ts";
import type { Run } from "../folds/runs.ts";
import { unverifiedClaim } from "../indicators/unverified-claim.ts";
import type { Event } from "../model/event.ts";
import { recordsIn } from "../monitor/records.ts";
import { sceneOf } from "../shift/judge.ts";
import { readBindings } from "../workspace/bindings.ts";
import type { Crewroom, Member } from "./chat.ts";
import { isMarked, reviewMarker, runMarker } from "./messages.ts";

const CONTEXT = 4;

const isOurs = (event: Event) => isMarked(event, runMarker("r-")) || isMarked(event, reviewMarker(""));

/**
 * What was said in the worker's chat after the task, up to the next thing that foreman sent there once the worker had
 * answered; and past that, what the host ties to the task. If the task has scrolled out of sight, its time stands in.
 */
export function evidenceFor({ run, id, at }: Run, events: Event[]): Event[] {
  const start = events.findIndex((event) => isMarked(event, runMarker(run)));
  const since = start >= 0 ? events.slice(start + 1) : events.filter((event) => (event.at ?? 0) >= Date.parse(at));
  const said = since.filter((event) => event.by === "person" || event.author?.id === id);
  const answered = said.findIndex(({ by }) => by === "bot");
  const end = said.findIndex((event, index) => index > answered && isOurs(event));
  const request = events[start]?.requestId;
  const belongs = (event: Event, index: number) =>
    answered < 0 || end < 0 || index < end || (request !== undefined && event.requestId === request);
  return said.filter((event, index) => belongs(event, index) && !isOurs(event));
}

/** The bot's claims of this shift that no checker has approved, each with what led up to it. Reads the whole account. */
export async function claimEvidence(
  { session, crews }: Crewroom,
  worker: Member,
  now: number | undefined,
): Promise<{ claim: string; evidence: Event[] }> {
  const { source, config, workspace } = session;
  await source.refresh(now);
  const moment = now ?? Date.now();
  const observation = source.observe(moment, now);
  const inputs = {
    observation,
    config,
    declared: { crews, problems: [] },
    bindings: readBindings(workspace.dataDir),
    records: recordsIn(workspace)(now),
    now: moment,
  };
  const bot = sceneOf(inputs).bots.get(worker.id);
  const problem = source.trouble?.error ?? bot?.thread.problem;
  if (!bot || problem)
    throw refuse(
      `the chat of ${worker.name} could not be read`,
      [problem ?? ""],
      "Try again; `foreman doctor` says what is wrong.",
    );

  const findings = unverifiedClaim.check?.(bot);
  const claims = new Set(Array.isArray(findings) ? findings.find(({ endedAt }) => endedAt === undefined)?.events : []);
  const last = [...claims].at(-1);
  if (!last)
    throw refuse(
      `${worker.name} has made no claim this shift that a checker has not approved`,
      [],
      "See `foreman report`.",
    );
  const told = bot.timeline.filter((event) => event.by === "person" || event.author?.id === bot.id);
  const near = (index: number) =>
    told.slice(Math.max(0, index - 1), index + CONTEXT + 1).some((event) => claims.has(event));
  return { claim: last.text, evidence: told.filter((_, index) => near(index)) };
}
