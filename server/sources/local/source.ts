// One coding agent's log folder as a source. A refresh only lists it: a log is opened once a shift reaches it.
import { basename, sep } from "node:path";
import { explain } from "../../errors.ts";
import { sha256 } from "../../files/names.ts";
import { groupBy } from "../../model/collections.ts";
import type { Session, SourceState } from "../../model/observation.ts";
import { LOCAL_NAMES, type LocalAgent } from "../../model/settings.ts";
import { plain } from "../../text/plain.ts";
import type { Trouble } from "../reader.ts";
import { readClaudeRow, skimClaudeRow } from "./claude.ts";
import { readCodexRow } from "./codex.ts";
import type { Log } from "./log.ts";
import type { Memo } from "./memo.ts";
import { type LogEntry, scan } from "./scan.ts";
import { type Located, eventsOf, lastMomentOf, nameOf } from "./session.ts";
import { Shelf } from "./shelf.ts";

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const CURE = "Check that you may read it, or hide local sessions with --no-local.";

const idOf = (path: string): string => UUID.exec(basename(path, ".jsonl"))?.[0] ?? basename(path, ".jsonl");
const stampOf = (...logs: LogEntry[]): string => logs.map(({ path, stamp }) => `${path}\n${stamp}`).join("\n");

/** What an earlier process found, by the stamps of the logs that it read. */
export interface Recall {
  parents: Memo<string | null>;
  /** What may stand in for the session. */
  session: (stamp: string, from: number, now: number) => Session | undefined;
}

export class LocalSource {
  readonly kind: LocalAgent;
  readonly folder: string;
  /** Why the latest listing failed. */
  trouble: Trouble | undefined;
  readonly #shelf: Shelf<Log>;
  #entries: LogEntry[] = [];
  /** Why part of the folder could not be listed. */
  #unlisted: string | undefined;
  #observedAt: number | null = null;

  constructor(kind: LocalAgent, folder: string, dataDir: string) {
    this.kind = kind;
    this.folder = folder;
    const key = `${kind}-${sha256(folder).slice(0, 12)}`;
    const [readRow, skim] = kind === "claude" ? [readClaudeRow, skimClaudeRow] : [readCodexRow];
    this.#shelf = new Shelf<Log>(dataDir, key, readRow, () => ({ steps: [] }), skim);
  }

  /** Says whether anything changed. */
  refresh(): boolean {
    const gist = () => `${this.state.error} ${this.#entries.map(({ stamp }) => stamp).join()}`;
    const before = gist();
    try {
      const { entries, faults } = scan(this.folder);
      this.#entries = entries;
      this.#unlisted = faults.length > 0 ? `some sessions may be missing: ${explain(faults[0]).error}` : undefined;
      this.#observedAt = Date.now();
      this.trouble = undefined;
    } catch (error) {
      this.#entries = [];
      this.trouble = {
        error: `the logs of ${LOCAL_NAMES[this.kind]} cannot be listed: ${explain(error).error}`,
        fix: `Name the folder that holds them with --source ${this.kind}:DIR, or hide them with --no-local.`,
      };
    }
    this.#shelf.tidy();
    return gist() !== before;
  }

  get state(): SourceState {
    const { kind, trouble } = this;
    const observedAt = this.#observedAt;
    if (trouble) return { kind, status: "failed", observedAt, error: plain(trouble.error), fix: trouble.fix };
    return { kind, status: "fresh", observedAt, ...(this.#unlisted && { error: plain(this.#unlisted), fix: CURE }) };
  }

  #parentOf(entry: LogEntry, recall: Recall | undefined): string | undefined {
    const known = recall?.parents.get(stampOf(entry));
    if (known !== undefined) return known ?? undefined;
    const log = this.#shelf.read(entry)?.log;
    if (log) recall?.parents.set(stampOf(entry), log.parent ?? null);
    return log?.parent;
  }

  /** The session that a log belongs to: its own, or for a subagent's, the one at the top. Empty if that is gone. */
  #sessionOf(entry: LogEntry, byId: Map<string, LogEntry>, recall: Recall | undefined): string {
    const seen = new Set<LogEntry>();
    for (let at: LogEntry | undefined = entry; at && !seen.has(at);) {
      seen.add(at);
      const [above = "", ...below] = at.path.slice(this.folder.length).split(`${sep}subagents${sep}`);
      const parent: string | undefined = below.length > 0 ? basename(above) : this.#parentOf(at, recall);
      if (parent === undefined || parent === idOf(at.path)) return idOf(at.path);
      at = byId.get(parent);
    }
    return "";
  }

  #observe(entry: LogEntry, subagents: LogEntry[], from: number, now: number, cutoff: number): Session | [] {
    const { path } = entry;
    const { log, problem } = this.#shelf.read(entry) ?? {};
    const id = `${this.kind}-${idOf(path)}`;
    const profile = { title: LOCAL_NAMES[this.kind] };
    const agent = {
      id,
      name: log ? nameOf(log) : idOf(path),
      kind: "bot" as const,
      members: [],
      profile,
      local: this.kind,
    };
    const origin = { id: idOf(path), cwd: log?.cwd };
    if (!log) return problem ? { agent, origin, thread: { events: [], readAt: null, problem, fix: CURE } } : [];
    const located = subagents.flatMap((own): Located | [] => {
      const theirs = this.#shelf.read(own)?.log;
      return theirs ? { path: own.path, log: theirs } : [];
    });
    const events = eventsOf(id, { path, log }, located, now, cutoff);
    // Opening a session touches its file, and a command of the agent's own asks no work of it.
    const isActive = events.some(({ at, changedAt, kind }) => kind !== "end" && (changedAt ?? at ?? from) >= from);
    if (!isActive) return [];
    const session = { agent, origin, thread: { events, path, readAt: this.#observedAt } };
    if (located.length < subagents.length) return session;
    const endsAt = lastMomentOf([{ path, log }, ...located]);
    return { ...session, logs: { stamp: stampOf(entry, ...subagents), endsAt } };
  }

  /** The sessions that were active since `from`, leaving out whatever happened after `cutoff`. */
  sessions(from: number, now: number, cutoff: number, recall?: Recall): Session[] {
    const oldestFirst = this.#entries.toSorted((a, b) => a.modifiedAt - b.modifiedAt);
    // Of two copies of a session, as after a project has moved, the later one counts.
    const byId = new Map(oldestFirst.map((entry) => [idOf(entry.path), entry]));
    const recent = oldestFirst.filter(({ modifiedAt }) => modifiedAt >= from);
    return [...groupBy(recent, (entry) => this.#sessionOf(entry, byId, recall))].flatMap(([id, logs]) => {
      const main = byId.get(id);
      if (!main) return [];
      const subagents = logs.filter(({ path }) => idOf(path) !== id);
      return (
        recall?.session(stampOf(main, ...subagents), from, now) ?? this.#observe(main, subagents, from, now, cutoff)
      );
    });
  }
}
