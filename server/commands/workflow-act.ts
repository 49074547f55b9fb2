// The commands that move a workflow, and last until its next gate or its end.
import { serveDetached } from "../workers/detach.ts";
import { type Act, act, actDetached } from "../workflows/act.ts";
import type { Start } from "../workflows/start.ts";
import type { Flags } from "./context.ts";
import { shopOf } from "./shop.ts";
import { show } from "./workflow.ts";

interface ActFlags extends Flags {
  detach?: boolean;
  gate?: string;
}

async function move(flags: ActFlags, wish: Act): Promise<number> {
  const shop = await shopOf(flags);
  return show(flags, await (flags.detach ? actDetached(shop, wish) : act(shop, wish)), wish.type !== "cancel");
}

export function start(
  flags: ActFlags & Omit<Start, "name" | "request">,
  name: string,
  request: string,
): Promise<number> {
  const { repo, bot, techStack, verify, pr, approve } = flags;
  return move(flags, { type: "start", name, request, repo, bot, techStack, verify, pr, approve });
}

const plainly = (type: "approve" | "retry" | "cancel") => (flags: ActFlags, id: string) =>
  move(flags, { type, id, gate: flags.gate });

const inWords =
  (type: "reject" | "answer") =>
  (flags: ActFlags & { note?: string }, id: string, note = flags.note ?? "") =>
    move(flags, { type, id, note, gate: flags.gate });

export const approve = plainly("approve");
export const retry = plainly("retry");
export const cancel = plainly("cancel");
export const reject = inWords("reject");
export const answer = inWords("answer");

export const skip = (flags: ActFlags, id: string, task: string): Promise<number> =>
  move(flags, { type: "skip", id, task, gate: flags.gate });

export const assign = (flags: ActFlags & { phase?: string; task?: string }, id: string, bot: string): Promise<number> =>
  move(flags, { type: "assign", id, bot, phase: flags.phase, task: flags.task });

export const carry = (flags: Flags): Promise<number> =>
  serveDetached(async (wish: Act, accepted) => act(await shopOf(flags), wish, accepted));
