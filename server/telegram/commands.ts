// The chat's commands.
import { refuse } from "../errors.ts";
import { type Workflow, openGate, workflowIn } from "../folds/workflows.ts";
import { nameKey } from "../model/crew.ts";
import { listWorkflows } from "../workflows/view.ts";
import { announce } from "./announce.ts";
import { button } from "./buttons.ts";
import { act, ask, isLive, reply, start } from "./decide.ts";
import type { Turn } from "./desk.ts";
import { remembering } from "./memory.ts";
import { gateNotice, noticesOf, viewAt } from "./notices.ts";
import type { Writing } from "./updates.ts";
import { brief, listText, titleOf, viewText } from "./words.ts";

export type Command = (turn: Turn, rest: string, writing: Writing) => Promise<unknown>;

export const HELP = `/newfeature REQUEST: start a feature
/features: list the workflows
/feature ID: show one, and its gate
/answer ID TEXT: answer its questions
/assign ID BOT: hand it to another bot; add a phase or a task to hand over only that
/techstack TEXT: set the tech stack, or show it
/constitution TEXT: set the constitution, or show it
/cancel ID: end a workflow

Leave out the ID where only one workflow fits, or in a reply to a gate.`;

/** Looser than a real id, so that a mistyped one is refused and not taken for the first word. */
const ID = /^w-[a-z\d]+(?=\s|$)/i;
const TASK = /\s(T\d+)$/i;

/** The workflow that is named, or replied to, or else the only one that `fits`. */
async function chosen(turn: Turn, typed: string, { repliesTo }: Writing, fits: (flow: Workflow) => boolean) {
  const { flows, shown } = await turn.read();
  const named = ID.exec(typed)?.[0];
  const rest = typed.slice(named?.length).trim();
  const id = named ?? (repliesTo && shown.get(repliesTo.message));
  if (id) return { flow: workflowIn(flows, id), rest };
  const fitting = flows.filter(fits);
  const [flow, rival] = fitting;
  if (flow && !rival) return { flow, rest };
  if (!flow) throw refuse("no workflow fits that");
  const choices = fitting.slice(-10).map(({ workflow, request }) => `${workflow}: ${brief(request, 80)}`);
  throw refuse("more than one workflow fits that", choices, "Put its id after the command.");
}

function assertBare(rest: string): void {
  if (rest) throw refuse(`there is no workflow ${brief(rest, 40)}`, [], "Give its id alone.");
}

const feature: Command = async (turn, typed, writing) => {
  const state = await turn.read();
  const { flow, rest } = await chosen(turn, typed, writing, state.flows.some(isLive) ? isLive : () => true);
  assertBare(rest);
  await turn.send(viewText(await viewAt(turn, flow.workflow)));
  for (const notice of isLive(flow) ? noticesOf(turn, flow, state) : []) await announce(turn, notice);
};

const answer: Command = async (turn, typed, writing) => {
  const { flow, rest } = await chosen(turn, typed, writing, (each) => openGate(each) !== undefined);
  const gate = openGate(flow);
  if (!gate) throw refuse(`${flow.workflow} is asking nothing`);
  const { notices, shown } = await turn.read();
  const messages = notices.get(gateNotice(gate).name)?.messages ?? [];
  // A chat numbers its messages in order, so no clock is needed to tell that this was written for an earlier gate.
  const { message, repliesTo } = writing;
  const isForOlder = repliesTo && shown.has(repliesTo.message) && !messages.includes(repliesTo.message);
  if (isForOlder || message < (messages[0] ?? Infinity))
    throw refuse(`${flow.workflow} has come to another gate since`, [], "Read that one, then answer again.");
  const question = { asks: "answer", workflow: flow.workflow, gate: gate.gate } as const;
  await (rest ? reply(turn, question, rest) : ask(turn, `${flow.workflow}: what is your answer?`, question));
};

const assign: Command = async (turn, typed, writing) => {
  const { flow, rest } = await chosen(turn, typed, writing, isLive);
  if (!rest)
    throw refuse("it names no bot", [], "Put the bot's name after the command, then perhaps a phase or a task.");
  const task = TASK.exec(rest)?.[1]?.toUpperCase();
  const longestFirst = flow.phases.toSorted((a, b) => b.length - a.length);
  const phase = task ? undefined : longestFirst.find((name) => nameKey(rest).endsWith(` ${nameKey(name)}`));
  const part = task ?? phase ?? "";
  const bot = rest.slice(0, rest.length - part.length).trim();
  await act(turn, { type: "assign", id: flow.workflow, bot, phase, task });
  await turn.send(`${flow.workflow}: ${brief(part ? `${part} is assigned to ${bot}` : `assigned to ${bot}`)}.`);
};

/** One tap on the word sends it bare, and people send it to leave a question unanswered. So that form asks first. */
const cancel: Command = async (turn, typed, writing) => {
  const { flow, rest } = await chosen(turn, typed, writing, isLive);
  assertBare(rest);
  const id = flow.workflow;
  if (!isLive(flow)) throw refuse(`${id} is over already`);
  if (typed) return act(turn, { type: "cancel", id });
  const buttons = [button("Cancel it", { verb: "cancel", id, at: "" })];
  return turn.send(`${titleOf(await viewAt(turn, id))}\nEnd this workflow for good?`, { buttons });
};

const help: Command = (turn) => turn.send(HELP);

export const COMMANDS = new Map<string, Command>(
  Object.entries({
    newfeature: (turn, rest) => (rest ? start(turn, rest) : ask(turn, "What is to be built?", { asks: "start" })),
    features: async (turn) => turn.send(listText(turn.conceal(await listWorkflows(turn.ledger)))),
    feature,
    answer,
    assign,
    techstack: remembering("techStack"),
    constitution: remembering("constitution"),
    cancel,
    help,
    start: help,
  } satisfies Record<string, Command>),
);
