// The row that starts a workflow. Everything that can refuse it comes before anything is touched.
import { randomBytes } from "node:crypto";
import { definitionOf } from "../crews/workflows.ts";
import { ForemanError, explain, refuse } from "../errors.ts";
import { type WorkflowEntry, workflowsIn } from "../folds/workflows.ts";
import { putBlob } from "../ledger/blobs.ts";
import { WORKFLOW_ROWS } from "../ledger/kinds.ts";
import { openCrewroom } from "../runs/chat.ts";
import { assertApproved, taskHazards } from "../runs/order.ts";
import { textOf } from "../spec/typed.ts";
import { oneLine, plain, plainDeep } from "../text/plain.ts";
import { assertNoSecrets, branchFor, originOf } from "../workers/repository.ts";
import type { Shop } from "../workers/shop.ts";
import { openSession } from "../workspace/session.ts";
import { localMember } from "../workspace/site.ts";
import { taskOf } from "./briefing.ts";
import { type Charter, type CharterPhase, charterOf } from "./charter.ts";
import { checkerNamed } from "./flow.ts";
import { featureName, projectChecks, readMemory } from "./project.ts";
import { assertStaffed, withBots } from "./staffing.ts";

export interface Start {
  name: string;
  request: string;
  repo?: string;
  bot?: string;
  techStack?: string;
  /** Stands for the project's linters and tests. */
  verify?: string;
  /** A phase that merges opens a pull request instead. */
  pr?: boolean;
  approve?: boolean;
}

const MAX_TYPED = 20_000;

export function typedText(name: string, typed: string): string {
  const text = typed.replace(/\r\n?/g, "\n").trim();
  if (!plain(text).trim()) throw new ForemanError(`${name} is empty`, "Say it in words.");
  if (text.length > MAX_TYPED)
    throw new ForemanError(
      `${name} is over ${MAX_TYPED} characters long`,
      "Commit the detail as a file, and name that.",
    );
  return plain(text);
}

export async function assertOnAccount(shop: Shop, phases: CharterPhase[]): Promise<void> {
  const hosted = phases.filter(({ bot }) => !localMember(shop, bot));
  if (hosted.length === 0) return;
  const room = await openCrewroom(await openSession(shop.workspace));
  for (const { bot, review } of hosted) for (const name of [bot, review]) if (typeof name === "string") room.find(name);
}

/** No refusal: there is time to create one before its phase is checked, and a retry then only checks. */
async function warnOfCheckers(shop: Shop, phases: CharterPhase[]): Promise<void> {
  const hosted = phases.flatMap((phase) => checkerNamed(phase) ?? []).filter((name) => !localMember(shop, name));
  if (hosted.length === 0) return;
  try {
    const room = await openCrewroom(await openSession(shop.workspace));
    for (const name of hosted) room.find(name);
  } catch (failure) {
    const { error, fix } = explain(failure);
    shop.say(`A checker will be needed that cannot be asked now: ${error.replace(/^REFUSED: /, "")}. ${fix}`);
  }
}

/** What the repository adds to a workflow. */
async function projectOf(
  shop: Shop,
  wish: Start,
  request: string,
): Promise<Pick<Charter, "origin" | "feature" | "checks"> & ReturnType<typeof readMemory>> {
  const { ledger } = shop;
  const origin = await originOf(shop, wish.repo);
  const { repo, base } = origin;
  await assertNoSecrets(shop, repo, base);
  const others = workflowsIn(await ledger.rows(WORKFLOW_ROWS)).map((flow) => charterOf(ledger.dataDir, flow));
  const taken = others.filter((other) => other.origin?.repo === repo).map(({ feature }) => feature);
  const checks = wish.verify === undefined ? await projectChecks(repo, base) : textOf("--verify", wish.verify);
  return { origin, checks, feature: await featureName(repo, base, request, taken), ...readMemory(repo) };
}

export async function startEntry(shop: Shop, wish: Start): Promise<WorkflowEntry> {
  const request = typedText("the request", wish.request);
  const { name, phases: written } = definitionOf(shop.workspace.root, shop.crews, wish.name);
  if (wish.pr && !written.some(({ merge }) => merge))
    throw refuse(`--pr takes the place of a merge, and no phase of ${name} merges`);
  if (wish.verify !== undefined && !written.some(({ verify }) => verify === true))
    throw refuse(`--verify stands for the project's checks, and no phase of ${name} has "verify: true"`);
  const phases = withBots(shop, written, wish.bot).map((phase) =>
    wish.pr && phase.merge ? { ...phase, pull_request: true } : phase,
  );
  assertStaffed(shop, phases);
  await assertOnAccount(shop, phases);

  const id = `w-${randomBytes(4).toString("hex")}`;
  const isLocal = phases.some(({ bot }) => localMember(shop, bot));
  const {
    constitution,
    techStack: usual,
    ...project
  } = isLocal ? await projectOf(shop, wish, request) : { feature: id, constitution: undefined, techStack: undefined };
  const techStack = wish.techStack === undefined ? usual : typedText("--tech-stack", wish.techStack);
  const constraints = plainDeep([
    ...(constitution ? [`The project's constitution:\n${constitution}`] : []),
    ...(techStack ? [`The tech stack:\n${techStack}`] : []),
  ]);
  const branch = "origin" in project && project.origin ? await branchFor(project.origin.repo, id) : "";
  const charter: Charter = { request, phases, branch, constraints, ...project };
  const hazards = [...new Set(phases.flatMap((phase) => taskHazards(taskOf(charter, { phase }))))];
  assertApproved(hazards, wish);
  await warnOfCheckers(shop, phases);
  return {
    type: "workflow-started",
    workflow: id,
    name,
    request: oneLine(request, 200),
    phases: phases.map((phase) => phase.name),
    blob: putBlob(shop.ledger.dataDir, charter),
    approved: hazards.length > 0 ? hazards : undefined,
  };
}
