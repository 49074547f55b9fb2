import type { Basis } from "../shift/basis.ts";
import type { GroupSlots, Inspected, Inspection } from "../sync/inspect.ts";
import { shortName } from "../text/digest.ts";
import { basisLines } from "./basis.ts";
import { type Pen, blocks, bullets, prose, titled } from "./parts.ts";
import { type Item, sections } from "./sections.ts";
import { wrapPhrases } from "./wrap.ts";

const CALM = new Set<Inspected["status"]>(["in-sync", "local", "unmanaged"]);

const inWords = (status: Inspected["status"], { style }: Pen, count = "") =>
  CALM.has(status) ? count + status.replace("-", " ") : style.warn(count + status);

function itemOf(inspected: Inspected, pen: Pen): Item {
  const { style } = pen;
  const { kind, name, id, status, bound, drift, unchecked, provenance } = inspected;
  const where = provenance
    ? [`line ${provenance.line}`, provenance.commit?.slice(0, 7)].filter(Boolean).join(" · ")
    : shortName(id ?? "");
  const notes = [
    drift.length > 0 && style.warn(`differs in ${drift.join(", ")}`),
    provenance?.uncommitted && style.warn("uncommitted edits"),
    provenance?.pack && style.dim(`from the pack ${provenance.pack.name} ${provenance.pack.pin.slice(0, 12)}`),
    provenance?.pack?.edited && style.warn("edited since its deploy"),
    unchecked.length > 0 && style.dim(`the source does not give ${unchecked.join(", ")}`),
    provenance && id !== null && !bound && style.dim("matched by name, and not bound yet"),
  ].filter((note) => typeof note === "string");
  return {
    section: provenance?.file ?? "On the account only",
    rows: [[shortName(name), style.dim(kind), inWords(status, pen), style.dim(where)]],
    notes: notes.length > 0 ? [notes.join(style.dim(" · "))] : [],
  };
}

function tally(all: Inspected[], pen: Pen): string[] {
  if (all.length === 0) return prose("There is no bot or group to show.", pen);
  const counts = [...new Set(all.map(({ status }) => status))].map((status) =>
    inWords(status, pen, `${all.filter((each) => each.status === status).length} `),
  );
  return wrapPhrases(counts, pen.style.dim(" · "), pen.columns);
}

function collisionInWords({ name, agents }: Inspection["collisions"][number]): string {
  const each = agents.map((agent) => `the ${agent.kind} ${shortName(agent.name)} (${agent.id ?? "declared"})`);
  return `"${shortName(name)}" is the name or title of ${each.join(" and ")}`;
}

function accountSlots({ used, cap }: Inspection["slots"]["account"]): string {
  if (used === null) return `The account: unknown${cap === null ? "" : `, of ${cap}`}`;
  return `The account: ${cap === null ? `${used} used; no accountCap is configured` : `${used} of ${cap}`}`;
}

function groupSlots({ name, declared, live, cap }: GroupSlots): string {
  if (live === null) return `${shortName(name)}: ${declared} of ${cap} declared`;
  return `${shortName(name)}: ${live} of ${cap}${declared === null || declared === live ? "" : `; ${declared} declared`}`;
}

export function renderInspection(inspection: Basis & Inspection, pen: Pen): string {
  const { bots, groups, collisions, slots } = inspection;
  const all = [...bots, ...groups].toSorted((a, b) => Number(a.crew === null) - Number(b.crew === null));
  const items = all.map((each) => itemOf(each, pen));
  return blocks(
    basisLines(inspection, pen),
    tally(all, pen),
    ...sections(items, pen),
    titled("Name collisions", bullets(collisions.map(collisionInWords), pen), pen),
    titled("Slots", bullets([accountSlots(slots.account), ...slots.groups.map(groupSlots)], pen), pen),
  );
}
