// Sends a message once. If it is not known to have arrived, its marker is looked for in the thread, and it is never sent again.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { argumentLimits } from "../account/limits.ts";
import { sendMessage } from "../account/write.ts";
import { refuse } from "../errors.ts";
import type { Entry } from "../ledger/row.ts";
import type { Outcome, Reply } from "../model/write.ts";
import type { Crewroom, Member } from "./chat.ts";
import { isMarked } from "./messages.ts";

const LOOKS = [0, 400, 1200];
/** With these the host turns a call down before it does anything. */
const TURNED_DOWN = new Set(["400", "401", "402", "403", "404", "413", "417", "429"]);
/** Only the status that gbot gives counts: the rest of an error may quote anything, the message included. */
const STATUS = /(?:failed:|HTTP|status) \(?(\d{3})\b/i;

function assertSendable({ session }: Crewroom, text: string): void {
  const { argumentBytes, lineBreaks } = argumentLimits(session.program);
  const bytes = Buffer.byteLength(text);
  if (bytes > argumentBytes)
    throw refuse(
      `the message takes ${bytes} bytes, over gbot's argument limit of ${argumentBytes}`,
      [],
      "Shorten it, or put the detail in a file on the bots' computer.",
    );
  if (!lineBreaks)
    throw refuse(
      "a .cmd shim would cut the message at its first line break",
      [],
      "Set FOREMAN_GBOT to gbot's own .js file.",
    );
}

async function confirm(room: Crewroom, to: Member, marker: string, reply: Reply): Promise<Outcome> {
  if (reply.accepted) return { state: "done" };
  const refused = reply.accepted === false || TURNED_DOWN.has(STATUS.exec(reply.error ?? "")?.[1] ?? "");
  const reason =
    reply.accepted === false
      ? "the host did not accept it"
      : (reply.error ?? "the host did not say whether it accepted it");
  for (const pause of refused ? [0] : LOOKS) {
    await sleep(pause);
    const events = await room.read(to.id);
    if (Array.isArray(events) && events.some((event) => isMarked(event, marker)))
      return { state: "done", reason: "its marker is in the thread" };
  }
  return { state: refused ? "failed" : "uncertain", reason };
}

/** `rowsFor` gives the rows that explain the message. They enter the ledger with its effect, before it is sent. */
export function deliver(
  room: Crewroom,
  to: Member,
  text: string,
  rowsFor: (effect: string) => Entry[],
): Promise<Outcome> {
  assertSendable(room, text);
  const { program, ledger } = room.session;
  const [marker = ""] = text.split("\n", 1);
  const effect = randomUUID();
  const message = { effect, id: to.id, name: to.name, text, rows: rowsFor(effect) };
  return sendMessage(program, ledger, message, (reply) => confirm(room, to, marker, reply));
}
