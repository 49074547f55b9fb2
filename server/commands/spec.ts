import { ForemanError } from "../errors.ts";
import * as change from "../spec/change.ts";
import type { Asked } from "../spec/entry.ts";
import { type SpecView, parseId } from "../spec/list.ts";
import { restore as restoreSpec } from "../spec/restore.ts";
import { readList } from "../spec/store.ts";
import { type Typed, parseAsked } from "../spec/typed.ts";
import type { Pen } from "../terminal/parts.ts";
import { closingLines, entryLines, listLines } from "../terminal/spec.ts";
import { plural } from "../text/plural.ts";
import { type Flags, requireWorkspace } from "./context.ts";
import { invocationOf, tell } from "./tell.ts";

type AskFlags = Flags & Typed;

const tellEntry = (flags: Flags, entry: SpecView, lead: string, next?: string) =>
  tell(flags, entry, (shown, pen: Pen) => [[lead], entryLines(shown, pen), next ? [`Next: ${next}`] : []]);

const toDispatch = (flags: Flags, { id }: SpecView) => `${invocationOf(flags)} dispatch BOT TASK --spec ${id}`;

export async function add(flags: AskFlags, description: string): Promise<number> {
  const given = parseAsked({ ...flags, description });
  const asked: Asked = { description, category: "functional", steps: [], requires: [], ...given };
  const entry = await change.add(await requireWorkspace(flags), asked);
  return tellEntry(flags, entry, `Added and pinned spec entry ${entry.id}.`, toDispatch(flags, entry));
}

export async function supersede(flags: AskFlags, id: string, description: string | undefined): Promise<number> {
  const changes = parseAsked({ ...flags, description }, { mayDrop: true });
  if (Object.keys(changes).length === 0)
    throw new ForemanError(
      "nothing would differ in the new entry",
      "Give a description, --steps, --category, --requires, or a part of the contract such as --files.",
    );
  const entry = await change.supersede(await requireWorkspace(flags), parseId(id), changes);
  return tellEntry(
    flags,
    entry,
    `Spec entry ${entry.id} supersedes entry ${entry.supersedes}, and starts open.`,
    toDispatch(flags, entry),
  );
}

export async function list(flags: Flags): Promise<number> {
  return tell(flags, { entries: await readList(await requireWorkspace(flags)) }, ({ entries }, pen) =>
    listLines(entries, pen),
  );
}

export async function next(flags: Flags): Promise<number> {
  const entries = await readList(await requireWorkspace(flags));
  const entry = entries.find(({ status }) => status === "open");
  if (entry) return tellEntry(flags, entry, `Spec entry ${entry.id} is next.`, toDispatch(flags, entry));
  return tell(flags, { id: null }, () => [[entries.length > 0 ? "No entry is open." : "The spec has no entries."]]);
}

export async function pass(flags: Flags, id: string): Promise<number> {
  const workspace = await requireWorkspace(flags);
  const entry = await change.pass(workspace, parseId(id), invocationOf(flags));
  const closing = entry.bead ? await (await import("./spec-close.ts")).closingOf(workspace, entry) : undefined;
  const again = `${invocationOf(flags)} spec pass ${entry.id}`;
  return tell(
    flags,
    { ...entry, closing },
    (shown, pen) => [
      [`Spec entry ${entry.id} passes. That binds foreman's records, and restrains no bot.`],
      entryLines(shown, pen),
      shown.bead && shown.closing ? closingLines(shown.bead, shown.closing, again, pen) : [],
    ],
    closing?.state === "failed" ? 1 : 0,
  );
}

export async function fail(flags: Flags, id: string): Promise<number> {
  const entry = await change.reopen(await requireWorkspace(flags), parseId(id));
  return tellEntry(flags, entry, `Spec entry ${entry.id} is open again.`);
}

export async function adopt(flags: Flags & { result?: boolean }, ids: string[]): Promise<number> {
  if (flags.result && ids.length === 0)
    throw new ForemanError("--result takes results on trust, so it needs the entries named", "Give their ids.");
  const adopted = await change.adopt(await requireWorkspace(flags), ids.map(parseId), {
    results: flags.result ?? false,
  });
  const lead =
    adopted.length > 0
      ? `Adopted ${plural(adopted.length, "entry", "entries")} as found. This ledger holds no verdict for any that passes.`
      : "Nothing is unattested.";
  return tell(flags, { adopted }, (shown, pen) => [
    [lead],
    ...(adopted.length > 0 ? listLines(shown.adopted, pen) : []),
  ]);
}

export async function restore(flags: Flags): Promise<number> {
  return tell(flags, await restoreSpec(await requireWorkspace(flags)), ({ restored, kept }) => [
    [restored.length > 0 ? `Put back spec entry ${restored.join(", ")}.` : "spec.json is as the ledger has it."],
    kept ? [`The file as it stood is in ${kept}`] : [],
  ]);
}
