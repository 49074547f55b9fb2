// Declares what is on the account and in no crew, so that the plan is empty afterwards.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { botSchema } from "../crews/schema.ts";
import { type Binding, type Declaration, keyOf, keysOf, kindOf, match } from "../model/binding.ts";
import { type Crew, nameKey } from "../model/crew.ts";
import { type Agent, bareName } from "../model/observation.ts";
import { plain } from "../text/plain.ts";
import { MASK } from "../text/secret-context.ts";
import { bind } from "../workspace/bindings.ts";
import { tidy } from "./difference.ts";
import { GROUP_SIZE } from "./refusals.ts";
import { readAccount } from "./review.ts";
import { type Session, refuse, soundCrews, withSyncLock } from "./session.ts";

export interface Imported {
  fixture: boolean;
  /** Relative to the workspace. */
  files: string[];
  adoptions: Binding[];
  /** What was left out, and why. */
  skipped: string[];
}

const HEADER = "# Imported from the account. Routines cannot be read from it: add them by hand.\n";
/** Longer instructions get a file of their own, which keeps the crew readable and under its size limit. */
const INLINE_BYTES = 1000;

const holdsSecret = (text: string) => plain(text).includes(MASK);
const fits = (field: keyof typeof botSchema.shape, value: unknown) => botSchema.shape[field].safeParse(value).success;

/** The first of `name`, `name-2`, ... that is free. */
function unused(name: string, isTaken: (candidate: string) => boolean): string {
  for (let count = 1; ; count++) {
    const candidate = count === 1 ? name : `${name}-${count}`;
    if (!isTaken(candidate)) return candidate;
  }
}

/** Which undeclared agents can be declared, under which names. */
function choose(
  crews: Crew[],
  roster: Agent[],
  matches: Map<Declaration, Agent[]>,
): { chosen: Binding[]; names: Map<string, string>; skipped: string[] } {
  const claimed = new Set([...matches.values()].flat());
  const taken = new Set(crews.flatMap(({ bots, groups }) => [...bots, ...groups].flatMap(keysOf)));
  const names = new Map(
    [...matches].flatMap(([declared, [only, rival]]) =>
      only && !rival && kindOf(declared) === "bot" ? [[only.id, declared.name]] : [],
    ),
  );
  const setOf = (members: (string | undefined)[]) =>
    JSON.stringify(members.toSorted((a = "", b = "") => a.localeCompare(b)));
  const sets = new Set(crews.flatMap(({ groups }) => groups.map(({ members }) => setOf(members))));

  function obstacle({ kind, members }: Agent, name: string): string | undefined {
    if (!fits("name", name) || holdsSecret(name)) return "its name cannot stand in a crew file";
    if (taken.has(keyOf(kind, name))) return `another ${kind} has that name: rename one in the app, and import again`;
    if (kind === "bot") return undefined;
    if (new Set(members).size !== members.length || members.length < GROUP_SIZE.min || members.length > GROUP_SIZE.max)
      return "a declared group holds two to six bots";
    if (!members.every((id) => names.has(id))) return "one of its members could not be imported";
    return sets.has(setOf(members.map((id) => names.get(id)))) ? "another group has the same members" : undefined;
  }

  const chosen: Binding[] = [];
  const skipped: string[] = [];
  for (const agent of roster.filter((each) => !claimed.has(each)).toSorted((a, b) => a.kind.localeCompare(b.kind))) {
    const { kind, id, members } = agent;
    const name = bareName(agent).trim();
    const reason = obstacle(agent, name);
    if (reason) {
      skipped.push(`The ${kind} "${name}" (${id}): ${reason}.`);
      continue;
    }
    chosen.push({ kind, name, id });
    taken.add(keyOf(kind, name));
    if (kind === "bot") names.set(id, name);
    else sets.add(setOf(members.map((member) => names.get(member))));
  }
  return { chosen, names, skipped };
}

function draft(
  crew: string,
  roster: Agent[],
  { chosen, names, skipped }: ReturnType<typeof choose>,
): Map<string, string> {
  const agents = new Map(roster.map((agent) => [agent.id, agent]));
  const files = new Map<string, string>();

  function botOf({ name, id }: Binding): object {
    const { instructions = "", title, avatarShape, avatarColor, notify, hidden } = agents.get(id)?.profile ?? {};
    // A field that is left out is not managed, so the plan stays empty without it.
    const safe = (field: string, text: string | undefined) => {
      if (!text || !holdsSecret(text)) return text || undefined;
      skipped.push(`The ${field} of "${name}": there seems to be a secret in there, which does not belong in git.`);
      return undefined;
    };
    const text = safe("instructions", tidy(instructions));
    const isLong = text !== undefined && Buffer.byteLength(text) > INLINE_BYTES && !/[\0\ufffd]/.test(text); // oxlint-disable-line no-control-regex
    const stem = unused(
      nameKey(name)
        .replace(/[^a-z0-9]+/g, "-")
        .replace(/^-|-$/g, "") || "bot",
      (candidate) => files.has(`crews/${crew}/${candidate}.md`),
    );
    if (isLong) files.set(`crews/${crew}/${stem}.md`, `${text}\n`);
    const avatar = Object.entries({ shape: avatarShape, color: avatarColor }).filter(([key, value]) =>
      fits("avatar", { [key]: value }),
    );
    return {
      name,
      title: fits("title", title) ? safe("title", title?.trim()) : undefined,
      avatar: avatar.some(([, value]) => value) ? Object.fromEntries(avatar) : undefined,
      notify,
      hidden,
      ...(isLong ? { instructions_file: `${crew}/${stem}.md` } : { instructions: text }),
    };
  }

  const bots = chosen.filter(({ kind }) => kind === "bot").map(botOf);
  const groups = chosen
    .filter(({ kind }) => kind === "group")
    .map(({ name, id }) => ({ name, members: agents.get(id)?.members.map((member) => names.get(member)) }));
  return files.set(
    `crews/${crew}.yaml`,
    HEADER + stringify({ version: 1, name: crew, bots, groups }, { lineWidth: 0, aliasDuplicateObjects: false }),
  );
}

export function importAccount(session: Session): Promise<Imported> {
  const { workspace, config, ledger } = session;
  const { root, dataDir } = workspace;
  return withSyncLock(workspace, async () => {
    const { crews } = soundCrews(root, config);
    const { roster, bindings } = await readAccount(session, { rebind: false });
    if (roster.length === 0)
      throw refuse("the account lists nothing to import", [], "Check that gbot is signed in to the right account.");
    const choice = choose(crews, roster, match(crews, roster, bindings));
    const { chosen, skipped } = choice;
    const crew = unused(
      "imported",
      (name) =>
        crews.some((other) => nameKey(other.name) === name) ||
        ["", ".yaml"].some((ending) => existsSync(join(root, "crews", name + ending))),
    );
    const files = chosen.length > 0 ? draft(crew, roster, choice) : new Map<string, string>();

    for (const [file, text] of files) {
      mkdirSync(join(root, file, ".."), { recursive: true });
      writeFileSync(join(root, file), text, { flag: "wx" });
    }
    if (chosen.length > 0) {
      await ledger.append(...chosen.map((adoption) => ({ type: "adopted", ...adoption })));
      bind(dataDir, ...chosen);
    }
    return {
      fixture: workspace.simulated !== undefined,
      files: [...files.keys()].toReversed(),
      adoptions: chosen,
      skipped,
    };
  });
}
