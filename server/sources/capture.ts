// A folder of saved gbot output: bots.json, groups.json, threads/<id>.json, and optionally capture.json.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import * as z from "zod";
import { originalId } from "../account/ids.ts";
import { listSchema, threadSchema, toRoster, toTail } from "../account/shapes.ts";
import { ForemanError, explain } from "../errors.ts";
import { readJson } from "../files/json.ts";
import { fileNameOf, isFitForWindows, sha256 } from "../files/names.ts";
import { type Held, type Reader, type Reading, type Trouble, type Window, stampOf } from "./reader.ts";

/** Also as `date` prints it: with a space for the T, no seconds, or no colon in the offset. */
const moment = z
  .string()
  .transform((text) =>
    text
      .replace(" ", "T")
      .replace(/T\d\d:\d\d(?!:)/, "$&:00")
      .replace(/([+-]\d\d)(\d\d)$/, "$1:$2"),
  )
  .pipe(z.iso.datetime({ offset: true }))
  .transform(Date.parse);
const manifestSchema = z.object({
  version: z.literal(1),
  capturedAt: moment.optional(),
  fixture: z.boolean().optional(),
});
const savedThreadSchema = threadSchema.extend({
  foreman: z.object({ asOf: moment.optional(), problem: z.string().optional(), fix: z.string().optional() }).optional(),
});

const SAVE_AGAIN = "Save it again with `foreman capture DIR`, or with gbot's --json.";

/** An id is the file's name, unless it could leave the folder or some system forbids it. */
export const threadFile = (dir: string, id: string): string =>
  join(
    dir,
    "threads",
    `${/^\w[\w.@+=-]{0,200}$/.test(id) && isFitForWindows(`${id}.json`) ? id : fileNameOf(id)}.json`,
  );

/** Someone who saves gbot's output by hand names the file by the id, whatever it holds. */
function findThread(dir: string, id: string): string {
  const name = `${originalId(id)}.json`;
  const byHand = join(dir, "threads", name);
  return !/[/\\]/.test(name) && existsSync(byHand) ? byHand : threadFile(dir, id);
}

function readThread(path: string, heldStamp: string | undefined): Window | Trouble | undefined {
  try {
    const stamp = stampOf(path);
    if (!stamp) return { error: "the capture does not hold this thread", fix: `Save it as threads/${basename(path)}.` };
    if (stamp === heldStamp) return undefined;
    const saved = readJson(path, savedThreadSchema, SAVE_AGAIN);
    return { ...toTail(saved), stamp, ...saved.foreman };
  } catch (error) {
    return explain(error);
  }
}

function read(dir: string, held: Held): Reading {
  const optional = <T>(name: string, schema: z.ZodType<T>) =>
    existsSync(join(dir, name)) ? readJson(join(dir, name), schema, SAVE_AGAIN) : undefined;
  const bots = optional("bots.json", listSchema);
  if (!bots) {
    const what = existsSync(dir) ? "holds no bots.json" : "does not exist";
    throw new ForemanError(`${dir} ${what}`, "Name a folder that `foreman capture DIR` wrote.");
  }
  const { capturedAt, fixture } = optional("capture.json", manifestSchema) ?? {};
  const roster = toRoster(bots, optional("groups.json", listSchema) ?? []);
  const threads: Reading["threads"] = new Map();
  for (const { id } of roster) {
    const thread = readThread(findThread(dir, id), held.thread(id)?.stamp);
    if (thread) threads.set(id, "entries" in thread ? { ...thread, seenAt: capturedAt } : thread);
  }
  const ended = { error: "the capture ends before the moment being judged", fix: "Take a new capture." };
  const horizon = capturedAt === undefined ? undefined : { at: capturedAt, standsForNow: true, ...ended };
  return { roster, threads, fixture, horizon };
}

export function captureReader(dir: string): Reader {
  return {
    kind: "capture",
    // Each capture has its own history: it may be of someone else's account.
    key: `capture-${sha256(dir).slice(0, 8)}`,
    folders: [dir],
    read: async (held) => read(dir, held),
  };
}
