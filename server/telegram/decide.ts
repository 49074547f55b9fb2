// What a press, or the reply that it asks for, does to a workflow.
import { resolve } from "node:path";
import { refuse } from "../errors.ts";
import { type Workflow, isMoving, openGate, phaseOf } from "../folds/workflows.ts";
import type { Shop } from "../workers/shop.ts";
import { type Act, actDetached } from "../workflows/act.ts";
import { type Wish, wishIn } from "./buttons.ts";
import type { Turn } from "./desk.ts";
import type { Question } from "./history.ts";
import { viewAt } from "./notices.ts";
import type { Press } from "./updates.ts";
import { brief } from "./words.ts";

const STALE = "That is over already, so nothing was done.";
/** A phone's keyboard makes one dash of two. */
const APPROVE = /^(?:--|[—–])approve(?:\s+|$)|\s(?:--|[—–])approve$/;
const DONE = { approve: "Approved", retry: "Trying again", resume: "Carrying on" };

export const isLive = (flow: Workflow): boolean => !flow.cancelled && phaseOf(flow) !== undefined;

export const repoOf = ({ config, workspace }: Shop): string | undefined =>
  config.telegram?.repo && resolve(workspace.root, config.telegram.repo);

export const act = async (turn: Turn, what: Act): Promise<string> =>
  actDetached(await turn.openShop(), { ...what, by: turn.by });

export async function start(turn: Turn, typed: string): Promise<void> {
  const shop = await turn.openShop();
  const request = typed.replace(APPROVE, "").trim();
  const what = { type: "start", name: "feature", request, repo: repoOf(shop), approve: APPROVE.test(typed) } as const;
  const id = await actDetached(shop, { ...what, by: turn.by });
  await turn.send(`Started ${id}. You will hear from it at its first gate.`);
}

/** The reply is bound to the question in the ledger, so it finds its gate after a restart too. */
export async function ask(turn: Turn, text: string, question: Question): Promise<void> {
  const message = await turn.send(`${text} Reply to this message.`, { asks: "Your reply" });
  await turn.record({ type: "telegram-asked", message, question });
}

export async function reply(turn: Turn, question: Question, note: string): Promise<void> {
  if (!note) throw refuse("the reply has no text", [], "Reply to that message again, in words.");
  if (question.asks === "start") return start(turn, note);
  const { asks: type, workflow: id, gate } = question;
  const flow = await flowAt(turn, { verb: type, id, at: gate });
  if (flow) await act(turn, { type, id, gate, note });
  await turn.send(flow ? `${id}: your note went back to phase ${brief(phaseOf(flow) ?? "")}.` : STALE);
}

/** The workflow, if it still stands where the wish found it. The engine checks a gate again, under its lock. */
async function flowAt(turn: Turn, { verb, id, at }: Wish): Promise<Workflow | undefined> {
  const flow = (await turn.read()).flows.find(({ workflow }) => workflow === id);
  if (!flow || !isLive(flow)) return undefined;
  if (verb === "cancel") return flow;
  if (verb !== "resume") return openGate(flow)?.gate === at ? flow : undefined;
  const isThere = isMoving(flow) && String(flow.last.seq) === at;
  return isThere && (await viewAt(turn, id)).cause === "interrupted" ? flow : undefined;
}

export async function press(turn: Turn, { press: query, data, message }: Press): Promise<void> {
  const { line, chatId } = turn;
  const wish = wishIn(data);
  const flow = wish && (await flowAt(turn, wish));
  if (!wish || !flow) {
    if (!(await line.toast(query, STALE))) await turn.send(STALE);
    return line.takeButtons(chatId, message);
  }
  await line.toast(query);
  const { verb, id, at: gate } = wish;
  const phase = brief(phaseOf(flow) ?? "");
  if (verb === "reject" || verb === "answer") {
    const text = verb === "reject" ? "What should change?" : "What is your answer?";
    return ask(turn, `${id}, phase ${phase}. ${text}`, { asks: verb, workflow: id, gate });
  }
  if (verb === "cancel") await act(turn, { type: verb, id });
  else await act(turn, verb === "resume" ? { type: "retry", id } : { type: verb, id, gate });
  await line.takeButtons(chatId, message);
  // That it was cancelled is a notice of its own.
  if (verb !== "cancel") await turn.send(`${DONE[verb]}: ${id}, phase ${phase}.`);
}
