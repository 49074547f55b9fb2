// The one way to change the account or to send a message. Each is in the ledger before it goes out.
import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { ForemanError, explain } from "../errors.ts";
import { withLock } from "../files/lock.ts";
import { putBlob } from "../ledger/blobs.ts";
import { type Effect, effectEntry } from "../ledger/effects.ts";
import type { Ledger } from "../ledger/ledger.ts";
import type { Entry } from "../ledger/row.ts";
import type { Profile } from "../model/crew.ts";
import { SECOND } from "../model/time.ts";
import type { Outcome, Reply, Write, Writer } from "../model/write.ts";
import { oneLine, plain } from "../text/plain.ts";
import { NoAnswer } from "./failure.ts";
import { type Dialect, type Gbot, openGbot } from "./gbot.ts";
import { agentId, originalId } from "./ids.ts";
import { whileInFlight } from "./in-flight.ts";
import type { GbotProgram } from "./locate.ts";
import { isFitId } from "./shapes.ts";
import { timeoutSeconds } from "./timeout.ts";

const replySchema = z.object({ id: z.string().transform(agentId).optional().catch(undefined) });

const sentSchema = z.object({
  result: z
    .object({ accepted: z.boolean().optional().catch(undefined) })
    .optional()
    .catch(undefined),
});

const FLAGS: Record<keyof Profile, string> = {
  instructions: "--description",
  title: "--title",
  avatarShape: "--avatar-shape",
  avatarColor: "--avatar-color",
  notify: "--notify",
  hidden: "--hidden",
};

/** Before 0.4 a value cannot start with a dash. A space shields it, and the host trims that off. */
function option(dialect: Dialect, flag: string, value: string | boolean): string[] {
  const text = typeof value === "boolean" ? (value ? "on" : "off") : value;
  if (!text.startsWith("-")) return [flag, text];
  return dialect === "0.4" ? [`${flag}=${text}`] : [flag, ` ${text}`];
}

/** gbot also matches a reference against names and titles, and a blank one against anything untitled. */
function reference(id: string): string {
  const original = originalId(id);
  if (isFitId(original)) return original;
  throw new ForemanError(`the id "${id}" cannot be passed to gbot`, "Make this change in the app.");
}

function commandFor(dialect: Dialect, write: Write): [command: string, args: string[]] {
  const named = (profile: Profile = {}) => [
    ...option(dialect, "--name", write.name),
    ...(Object.keys(FLAGS) as (keyof Profile)[]).flatMap((field) => {
      const value = profile[field];
      return value === undefined ? [] : option(dialect, FLAGS[field], value);
    }),
  ];
  const members = (ids: string[]) => ids.flatMap((id) => ["--member", reference(id)]);
  switch (write.action) {
    case "create":
      return write.kind === "bot"
        ? ["bots create", named(write.profile)]
        : ["groups create", [...named(), ...members(write.members)]];
    case "update":
      return [`${write.kind}s update`, [reference(write.id), ...named(write.profile)]];
    case "set-members":
      return ["groups set", [reference(write.id), ...members(write.members)]];
    case "delete":
      return [`${write.kind}s delete`, [reference(write.id)]];
  }
}

const SENDING = { holder: "a gbot that an earlier apply started" };
const sendingLock = (ledger: Ledger) => join(ledger.dataDir, "sending.lock");

const isFreeWithin = (ledger: Ledger, waitMs: number) =>
  withLock(sendingLock(ledger), { ...SENDING, waitMs }, () => true).catch((error: unknown) => {
    if (error instanceof ForemanError) return false;
    throw error;
  });

/**
 * A gbot may outlive the foreman that started it, and still land its write. It inherits a lock, so this can wait for it.
 * One that hangs has its lock taken away, and its write then counts as any other that got no answer.
 */
export async function awaitStrayWrites(ledger: Ledger, onWait: () => void): Promise<void> {
  if (await isFreeWithin(ledger, 0)) return;
  onWait();
  if (!(await isFreeWithin(ledger, timeoutSeconds() * SECOND))) rmSync(sendingLock(ledger), { force: true });
}

const failedReply = (error: unknown): Reply => ({
  error: oneLine(Object.values(explain(error)).join(". "), 500),
  timedOut: error instanceof NoAnswer,
});

async function perform(
  gbot: Gbot,
  ledger: Ledger,
  write: Write,
  confirm: (reply: Reply) => Promise<Outcome>,
): Promise<Outcome> {
  const [command, args] = commandFor(gbot.dialect, write);
  const { action, kind, name } = write;
  const id = "id" in write ? write.id : undefined;
  const effect: Effect = {
    effect: randomUUID(),
    state: "executing",
    action,
    kind,
    name,
    id,
    blob: putBlob(ledger.dataDir, write),
  };

  const reply = await withLock(
    sendingLock(ledger),
    { ...SENDING, waitMs: 5 * SECOND },
    async (lock): Promise<Reply> => {
      await ledger.append(effectEntry(effect));
      return gbot.call(command, args, replySchema, { inherit: lock }).catch(failedReply);
    },
  );
  // The list may lag, so the id of something new has to outlive a crash.
  if (!effect.id && reply.id) await ledger.append(effectEntry({ ...effect, id: reply.id }));
  const outcome = await confirm(reply);
  await ledger.append(effectEntry({ ...effect, ...outcome, id: outcome.id ?? id }));
  return outcome;
}

export async function openWriter(program: GbotProgram, ledger: Ledger): Promise<Writer> {
  const gbot = await openGbot(program);
  return (write, confirm) => perform(gbot, ledger, write, confirm);
}

export interface Message {
  effect: string;
  id: string;
  name: string;
  /** It opens with its marker, so no dialect can take it for a flag. */
  text: string;
  /** Rows that enter the ledger in one append with the effect. */
  rows: Entry[];
}

/** Journals a message, sends it once, and journals what `confirm` makes of the reply. */
export async function sendMessage(
  program: GbotProgram,
  ledger: Ledger,
  message: Message,
  confirm: (reply: Reply) => Promise<Outcome>,
): Promise<Outcome> {
  const { id, name, text, rows } = message;
  const args = [reference(id), text];
  const gbot = await openGbot(program);
  const effect: Effect = {
    effect: message.effect,
    state: "executing",
    action: "send",
    kind: "message",
    name,
    id,
    blob: putBlob(ledger.dataDir, plain(text)),
  };
  return whileInFlight(ledger.dataDir, effect.effect, async (lock) => {
    await ledger.append(...rows, effectEntry(effect));
    const reply = await gbot
      .call("send", args, sentSchema, { inherit: lock })
      .then(({ result }): Reply => ({ accepted: result?.accepted }), failedReply);
    const outcome = await confirm(reply);
    await ledger.append(effectEntry({ ...effect, ...outcome }));
    return outcome;
  });
}
