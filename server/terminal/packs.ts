import type { Added } from "../packs/add.ts";
import type { Deployed } from "../packs/deploy.ts";
import type { Summary } from "../packs/list.ts";
import type { Removed } from "../packs/remove.ts";
import type { Review } from "../packs/review.ts";
import { folderOf } from "../packs/store.ts";
import { plural } from "../text/plural.ts";
import { scanBlocks, scanTally } from "./lint.ts";
import { bullets, type Pen, prose, titled } from "./parts.ts";
import { table } from "./table.ts";

const short = (pin: string): string => pin.slice(0, 12);

const headline = ({ name, state, pin, bots }: Review, pen: Pen): string[] =>
  prose(`${pen.style.bold(name)} is ${state}, with pin ${short(pin)} and ${plural(bots.length, "bot")}.`, pen);

function localMembers(review: Review, pen: Pen): string[] {
  const each = review.localMembers.flatMap(({ name, agent, command, allow }) => [
    command
      ? pen.style.warn(`${name} runs the pack's own command, with your rights: ${JSON.stringify(command)}`)
      : `${name} runs ${agent}`,
    ...(allow?.length ? [pen.style.warn(`${name} may run these commands unasked: ${JSON.stringify(allow)}`)] : []),
  ]);
  return titled("Local members, which run on this machine when given work", bullets(each, pen), pen);
}

const departures = ({ deleted, kept }: Pick<Removed, "deleted" | "kept">, pen: Pen): string[][] => [
  titled("Deleted", bullets(deleted, pen), pen),
  titled("Kept, as edited or still in use", bullets(kept, pen), pen),
];

export function renderAdded(added: Added, pen: Pen): string[][] {
  const { name, source, replaces, leftOut, findings } = added;
  const facts = [
    `From ${source}`,
    scanTally(added),
    ...(leftOut > 0 ? [`Left out ${plural(leftOut, "file")} that no crew names.`] : []),
    ...(replaces ? [`It replaces the version with pin ${short(replaces)}. crews/ is as it was.`] : []),
  ];
  const deploy = `foreman pack deploy ${name} --trust${findings.length > 0 ? " --accept-findings" : ""}`;
  return [
    [...headline(added, pen), ...bullets(facts, pen)],
    ...scanBlocks(added, pen),
    localMembers(added, pen),
    [...prose(`Nothing from it has run. Read ${folderOf(name)}/crews, and if you trust it:`, pen), `  ${deploy}`],
  ];
}

export const renderDeployed = (deployed: Deployed, pen: Pen): string[][] => [
  headline(deployed, pen),
  deployed.written.length > 0
    ? titled("Written", bullets(deployed.written, pen), pen)
    : prose("Its files are in crews/ already.", pen),
  ...departures(deployed, pen),
  ...scanBlocks({ findings: deployed.findings, approvals: [] }, pen),
  localMembers(deployed, pen),
  prose("The account is untouched. Commit crews/, then see `foreman sync plan`.", pen),
];

export const renderRemoved = (removed: Removed, pen: Pen): string[][] => [
  prose(`Removed the pack ${removed.name}. The account is untouched.`, pen),
  ...departures(removed, pen),
];

function notesOn({ name, pin, intact, deployedPin, edited }: Summary): string[] {
  return [
    ...(intact ? [] : ["its stored files no longer match the pin; add it again"]),
    ...(deployedPin && deployedPin !== pin ? [`crews/ has another version, ${short(deployedPin)}`] : []),
    ...edited.map((file) => `${file} was edited or deleted since the deploy`),
  ].map((note) => `${name}: ${note}`);
}

export function renderPacks({ packs }: { packs: Summary[] }, pen: Pen): string[][] {
  if (packs.length === 0) return [prose("There is no pack. Add one with `foreman pack add SOURCE`.", pen)];
  const rows = packs.map(({ name, state, pin, source }) => [name, state, short(pin), source]);
  const head = ["Pack", "State", "Pin", "Source"].map((title) => pen.style.bold(title));
  return [[table([head, ...rows], pen.columns)], bullets(packs.flatMap(notesOn), pen)];
}
