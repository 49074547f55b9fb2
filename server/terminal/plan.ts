import type { Binding } from "../model/binding.ts";
import type { Applied } from "../sync/apply.ts";
import type { Difference, Field } from "../sync/difference.ts";
import type { Result } from "../sync/execute.ts";
import type { Change } from "../sync/plan.ts";
import type { PlanView } from "../sync/view.ts";
import { createClock } from "../text/clock.ts";
import { oneLine } from "../text/plain.ts";
import { plural } from "../text/plural.ts";
import { diffLines } from "./diff.ts";
import { type Pen, blocks, bullets, findingBullets, fixtureBanner, prose, titled } from "./parts.ts";
import { hang, indent } from "./wrap.ts";

/** As a crew file spells them. */
const LABELS: Partial<Record<Field, string>> = { avatarShape: "avatar.shape", avatarColor: "avatar.color" };

export const changeInWords = ({ action, kind, name }: Pick<Change, "action" | "kind" | "name">): string =>
  `${action} ${kind} ${oneLine(name, 200)}`;

function fieldLines({ field, from, to }: Difference, { style }: Pen): string[] {
  if (field === "instructions") return ["instructions:", ...indent(diffLines(String(from ?? ""), String(to), style))];
  const value =
    from === null
      ? style.added(JSON.stringify(to))
      : `${style.error(JSON.stringify(from))} → ${style.added(JSON.stringify(to))}`;
  return [`${LABELS[field] ?? field}: ${value}`];
}

function changeLines(change: Change, pen: Pen): string[] {
  const { style, columns } = pen;
  const { action, id, place, fields, members, makesWayFor } = change;
  const [sign, paint] = (
    { create: ["+", style.added], update: ["~", style.warn], delete: ["-", style.error] } as const
  )[action];
  const moves = members && [
    ...members.add.map((name) => style.added(`+ ${name}`)),
    ...members.remove.map((name) => style.error(`- ${oneLine(name)}`)),
  ];
  const details = [
    ...fields.flatMap((field) => fieldLines(field, pen)),
    ...(moves ? hang("members: ", moves.join(", "), columns - 4) : []),
    ...(makesWayFor ? [`It goes first, since the group ${oneLine(makesWayFor, 200)} takes its members.`] : []),
    ...(action === "delete"
      ? [style.dim("Its profile and retained transcript are saved first. The account has no undo.")]
      : []),
  ];
  return [
    `${paint(`${sign} ${changeInWords(change)}`)}  ${style.dim([id, place].filter(Boolean).join(" · "))}`,
    ...indent(details, "    "),
  ];
}

const bindingWords = ({ kind, name, id }: Binding, { style }: Pen) => `${kind} ${name} ${style.dim(id)}`;

function routineLines({ routines, timezone, plannedAt }: PlanView, pen: Pen): string[] {
  if (routines.length === 0) return [];
  const clock = createClock(timezone, plannedAt);
  const width = Math.min(pen.columns, 120);
  return routines.flatMap(({ bot, name, words, computedNextRun, sentence }) => [
    ...hang(
      "  ",
      `${bot} · ${name} · ${words} · ${computedNextRun ? `next run ${clock(computedNextRun)} ${timezone} (computed)` : "next run unknown"}`,
      width,
    ),
    ...hang("    Send: ", sentence, width).map(pen.style.dim),
  ]);
}

function summaryOf({ changes, adoptions, orphans }: PlanView): string {
  const counts = (["create", "update", "delete"] as const).map(
    (action) => `${changes.filter((change) => change.action === action).length} to ${action}`,
  );
  const adopted = adoptions.length > 0 ? ` ${adoptions.length} to adopt.` : "";
  if (changes.length > 0) return `Plan: ${counts.join(", ")}.${adopted}`;
  return orphans.length > 0
    ? `No changes, but the account still has ${orphans.length} that no crew declares any more.${adopted}`
    : `No changes: the account is as the crews declare.${adopted}`;
}

export function renderPlan(view: PlanView, pen: Pen): string {
  const { style } = pen;
  const { repository, commit, uncommitted, adoptions, orphans } = view;
  const origin = commit
    ? `commit ${commit.slice(0, 12)}${uncommitted.length > 0 ? " and uncommitted edits" : ""}`
    : repository
      ? "files with no commit yet"
      : "files in no git repository";
  return blocks(
    [...fixtureBanner(view.fixture, pen), style.dim(`Crews from ${origin}, against a fresh read of the account.`)],
    ...view.changes.map((change) => changeLines(change, pen)),
    titled(
      "Adopted by name: from now on foreman manages these, and --prune can delete them",
      adoptions.map((binding) => `  = adopt ${bindingWords(binding, pen)}`),
      pen,
    ),
    titled(
      "No longer declared, and left alone without --prune",
      bullets(
        orphans.map((binding) => bindingWords(binding, pen)),
        pen,
      ),
      pen,
    ),
    titled("Routines: foreman arms none, so send each sentence to its bot", routineLines(view, pen), pen),
    titled("Findings", findingBullets(view.findings, pen), pen),
    titled("This plan cannot see", bullets(view.cannotSee, pen).map(style.dim), pen),
    titled("Warnings", bullets(view.warnings, pen, "!").map(style.warn), pen),
    prose(style.bold(summaryOf(view)), pen),
  );
}

export function statusInWords({ status }: Result, { style }: Pen): string {
  return { done: style.added, failed: style.error, uncertain: style.warn, skipped: style.dim }[status](status);
}

function nextStep({ ok, changes }: Applied): string {
  if (ok) return "The host has been known to undo a write later, so plan again in a while.";
  return changes.some(({ awaited }) => awaited)
    ? "Wait until the account lists what it accepted, or pass --retry-uncertain."
    : "Apply again to go on: it looks at the account first, and repeats nothing that it can see has landed.";
}

export function renderApplied(applied: Applied, pen: Pen): string {
  const { changes, adoptions } = applied;
  const landed = changes.filter(({ status }) => status === "done");
  const missed = changes.filter(({ status }) => status !== "done");
  const adopted = adoptions.length > 0 ? ` Adopted ${adoptions.length}.` : "";
  return blocks(
    titled(
      "Landed, and read back",
      findingBullets(
        landed.map((result) => ({
          summary: [changeInWords(result), result.warning].filter(Boolean).join(": "),
          evidence: result.saved && `saved in ${result.saved}`,
        })),
        pen,
      ),
      pen,
    ),
    titled(
      "Did not land",
      bullets(
        missed.map((result) => `${changeInWords(result)}: ${statusInWords(result, pen)}, ${result.reason}`),
        pen,
      ),
      pen,
    ),
    prose(
      changes.length > 0
        ? `${pen.style.bold(`${landed.length} of ${plural(changes.length, "change")} landed.${adopted}`)} ${nextStep(applied)}`
        : `Nothing was written to the account.${adopted}`,
      pen,
    ),
  );
}
