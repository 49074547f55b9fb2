// Workflows in a chat's words. Pure.
import { posix } from "node:path";
import { paragraphs } from "../text/paragraphs.ts";
import { clip, oneLine, plain } from "../text/plain.ts";
import type { WorkflowRow, WorkflowView } from "../workflows/view.ts";
import { buttonsOf } from "./buttons.ts";
import type { Attachment, Button } from "./line.ts";

export interface Post {
  text: string;
  buttons?: Button[];
  /** They go first, so that no button arrives before what it approves. */
  attachments?: Attachment[];
}

/** Of Telegram's 4096. The rest is for the frame. */
const ROOM = 3800;
/** A bot may send 50 MB, and a UTF-16 unit is three bytes at most. */
const MAX_DOCUMENT = 5_000_000;
const MAX_LISTED = 15;

/** Telegram finds mentions and commands in plain text by itself, and a tap sends a command. Not behind a full-width sign. */
export const inert = (text: string): string =>
  plain(text)
    .replaceAll("@", "＠")
    .replace(/(?<![A-Za-z\d/])\/(?=\w)/g, "／");

export const brief = (text: string, max = 300): string => oneLine(inert(text), max);

const listed = (title: string, items: string[]) =>
  items.length > 0 && [title, ...items.map((item, index) => `${index + 1}. ${brief(item, Infinity)}`)].join("\n");

export const titleOf = ({ id, name, request }: WorkflowRow): string => `${id} (${brief(name)}): ${brief(request, 120)}`;

/** `lead`, then `file` in full if there is room, and else as a document. */
export function withFile(lead: string, file: Attachment): Post {
  const [name, shown] = [brief(file.name, 120), inert(file.text)];
  const whole = paragraphs(lead, `${name}:\n${shown}`);
  if (whole.length <= ROOM) return { text: whole };
  const cut = file.text.length > MAX_DOCUMENT ? " It is cut short: read the rest at the terminal." : "";
  const attachments = [{ name: file.name, text: clip(file.text, MAX_DOCUMENT) }];
  return { text: paragraphs(lead, `${name} is attached above.${cut}`), attachments };
}

const STANDS = {
  approval: "waits for your approval",
  consent: "waits for your consent",
  attention: "needs your attention",
  failed: "has failed",
};

export function gatePost(view: WorkflowView, gate: NonNullable<WorkflowView["gate"]>): Post {
  const head = paragraphs(
    `${titleOf(view)}\nPhase ${brief(view.phase)} ${STANDS[gate.kind]}.`,
    view.reason && brief(view.reason, 1000),
  );
  const troubles = gate.troubles.map(({ task, reason }) => (task ? `${task}: ${reason}` : reason));
  const others = troubles.filter((trouble) => !view.reason?.includes(trouble));
  const notes = paragraphs(
    listed("Questions:", gate.questions),
    listed("Cautions:", gate.cautions),
    listed("What went wrong:", others),
  );
  // An approval takes every caution as it is, so none is left out.
  const fits = head.length + notes.length < ROOM - 300;
  const lead = paragraphs(head, fits ? notes : "Its questions and cautions are attached above. Read them first.");
  const name = gate.artifact ? posix.basename(gate.artifact) : `${view.phase}.txt`;
  const { text, attachments = [] } = gate.text ? withFile(lead, { name, text: gate.text }) : { text: lead };
  return {
    text,
    buttons: buttonsOf(view.id, gate),
    attachments: [...attachments, ...(fits ? [] : [{ name: "notes.txt", text: notes }])],
  };
}

const standingIn = ({ status, phase, reason }: WorkflowRow, max: number) =>
  `${status === "done" ? "Done" : `At ${brief(phase)}: ${status}`}${reason ? `, ${brief(reason, max)}` : ""}`;

/** Those that can still go on come first, then the newest. */
export function listText(rows: WorkflowRow[]): string {
  const isOver = ({ status, cause }: WorkflowRow) => Number(status === "done" || cause === "cancelled");
  const all = rows.toReversed().toSorted((a, b) => isOver(a) - isOver(b));
  let room = ROOM;
  const shown = all
    .slice(0, MAX_LISTED)
    .map((row) => `${titleOf(row)}\n${standingIn(row, 100)}`)
    .filter(({ length }) => (room -= length + 2) >= 0);
  const more = all.length - shown.length;
  return paragraphs(...shown, more > 0 && `… and ${more} more.`) || "There is no workflow yet. Start one: /newfeature";
}

export const placeIn = ({ branch, pullRequest, mergedInto }: WorkflowView): string =>
  [
    mergedInto ? `Merged into ${brief(mergedInto)}.` : branch && `Branch: ${brief(branch)}`,
    pullRequest && `Pull request: ${brief(pullRequest)}`,
  ]
    .filter(Boolean)
    .join("\n");

export function viewText(view: WorkflowView): string {
  const phases = view.phases.flatMap(({ name, status, runs }) => {
    const latest = new Map(status === "current" ? runs.map((run) => [run.task, run]) : []);
    const lines = [...latest.values()].map(({ run, task, bot, state }) => `${task ?? ""} ${run} ${bot}: ${state}`);
    return [`${brief(name)}: ${status}`, ...lines.slice(-MAX_LISTED).map((line) => `- ${brief(line)}`)];
  });
  return paragraphs(`${titleOf(view)}\n${standingIn(view, 500)}`, placeIn(view), phases.join("\n"));
}
