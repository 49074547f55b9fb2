// One update from a user who is obeyed. It is in the ledger before anything is done, so it is acted on once at most.
import { explain } from "../errors.ts";
import { MINUTE, duration } from "../model/time.ts";
import { COMMANDS, HELP } from "./commands.ts";
import { press, reply } from "./decide.ts";
import type { Desk, State, Turn } from "./desk.ts";
import { Hangup } from "./line.ts";
import { type Press, type Writing, commandIn } from "./updates.ts";
import { inert } from "./words.ts";

/** Telegram keeps an update for a day. Whoever wrote it has long since given up, or done it at the terminal. */
const MAX_AGE = 15 * MINUTE;

interface Arrival {
  /** The bot's. */
  username: string;
  now: number;
}

type Job = (turn: Turn) => Promise<unknown>;

const saying =
  (text: string): Job =>
  (turn) =>
    turn.send(text);

/** Undefined for talk that is not meant for this bot. */
function jobOf(writing: Writing, { botId }: Desk, { questions }: State, { username, now }: Arrival): Job | undefined {
  const { text, at, repliesTo, chat, user } = writing;
  const typed = commandIn(text);
  if (typed?.to && typed.to !== username.toLowerCase()) return undefined;
  const command = typed && COMMANDS.get(typed.name);
  const question = repliesTo && questions.get(repliesTo.message);
  const fresh = (job: Job) =>
    now - at <= MAX_AGE
      ? job
      : saying(`That was sent ${duration(now - at)} ago, so nothing was done. Send it again if it stands.`);
  if (command) return fresh((turn) => command(turn, typed.rest, writing));
  if (question) {
    const job: Job = (turn) => reply(turn, question, text.trim());
    // A note is for one gate only, so its age does no harm.
    return question.asks === "start" ? fresh(job) : job;
  }
  const isMeant = chat === user || typed?.to !== undefined || repliesTo?.user === botId;
  return isMeant ? saying(`Nothing was done. Use a gate's buttons, or a command:\n\n${HELP}`) : undefined;
}

/** The engine's refusals are the chat's to hear. If the chat cannot be told, the terminal is. */
async function carryOut(turn: Turn, job: Job): Promise<void> {
  const told = (failure: unknown) => {
    if (failure instanceof Hangup) throw failure;
    const { error, fix } = explain(failure);
    return turn.conceal(`${error}\n${fix}`);
  };
  await job(turn)
    .catch((failure: unknown) => turn.send(inert(told(failure))))
    .catch((failure: unknown) => turn.warn(`The chat got no answer: ${told(failure)}`));
}

export async function handle(desk: Desk, heard: Press | Writing, arrival: Arrival): Promise<void> {
  const state = await desk.read();
  const { update, user, message } = heard;
  const job = "press" in heard ? (turn: Turn) => press(turn, heard) : jobOf(desk.conceal(heard), desk, state, arrival);
  const before = state.updates.get(update);
  if (!job || before === "answered") return;
  const by = `telegram:${user}`;
  const turn: Turn = { ...desk, by, send: (text, extras) => desk.send(text, { replyTo: message, ...extras }) };
  const type = "telegram-update";
  if (!before) await desk.record({ type, update, state: "taken", by });
  const cutShort = saying("foreman was stopped while it dealt with this, and will not do it twice. See /features");
  await carryOut(turn, before ? cutShort : job);
  await desk.record({ type, update, state: "answered" });
}
