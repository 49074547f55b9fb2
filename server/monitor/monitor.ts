import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { loadConfig } from "../config/load.ts";
import { explain } from "../errors.ts";
import { workflowsDir } from "../folds/workflow-lock.ts";
import type { Binding } from "../model/binding.ts";
import type { Declared } from "../model/crew.ts";
import type { Config, SourceSpec } from "../model/settings.ts";
import { HOUR } from "../model/time.ts";
import type { Inputs } from "../shift/judge.ts";
import { findSources, localsFor, readersFor } from "../sources/find.ts";
import type { LocalSource, Recall } from "../sources/local/source.ts";
import { merge } from "../sources/merge.ts";
import type { RunsSource } from "../sources/runs/source.ts";
import { Source } from "../sources/source.ts";
import { readBindings } from "../workspace/bindings.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { recordedIn } from "./records.ts";

export interface MonitorOptions {
  /** Replaces the config's sources, and those that foreman finds. */
  sources?: SourceSpec[];
  /** Whether sessions on this machine are wanted. */
  local?: boolean;
  /** Judge as of this moment, and ignore whatever came later. */
  now?: number;
  /** The start of the shift, given its end. */
  since?: (now: number) => number;
}

/** A workspace and its sources: all that a shift is judged from. */
export interface Monitor {
  workspace: Workspace;
  /** Those of the account. */
  sources: Source[];
  /** Those of coding agents on this machine, unless they are hidden. */
  readonly locals: LocalSource[];
  /** That of the workspace's own runs, once it is named or there are some. */
  readonly runs: RunsSource | undefined;
  /** Looks whether local runs or workflows have begun. */
  findRuns(): Promise<void>;
  /** Reads every source once. */
  refresh(): Promise<void>;
  /** Reads the config and the crews again. A config that has broken leaves the last one standing, and is reported. */
  reload(): Promise<void>;
  /** As of `at`, if that is earlier than now. */
  inputs(at?: number, recall?: Recall): Inputs & { from: number };
  readonly config: Config;
  readonly now: number | undefined;
}

/** The YAML and schedule libraries load only where there is something for them to read. */
export async function declaredIn(root: string | undefined, config: Config): Promise<Declared> {
  const folder = root === undefined ? undefined : join(root, "crews");
  const isBare = () => {
    try {
      return !folder || !existsSync(folder) || readdirSync(folder).every((name) => name === "README.md");
    } catch {
      return false; // the loader says what is wrong with it
    }
  };
  if (root === undefined || isBare()) return { crews: [], problems: [] };
  return (await import("../crews/load.ts")).loadCrews(root, config.timezone);
}

/** Read each time, since an apply may run beside the board. */
function bindingsIn(dataDir: string): { bindings: Binding[]; fault?: string } {
  try {
    return { bindings: readBindings(dataDir) };
  } catch (failure) {
    const { error, fix } = explain(failure);
    return { bindings: [], fault: `${error}, so bots are matched by name. ${fix}` };
  }
}

export async function openMonitor(workspace: Workspace, options: MonitorOptions = {}): Promise<Monitor> {
  const { root, dataDir, simulated } = workspace;
  let config = loadConfig(root);
  let declared = await declaredIn(root, config);
  let configFault: string | undefined;
  const recordsAt = recordedIn(workspace);
  const specs = options.sources ?? (simulated ? [{ kind: "gbot" } as const] : (config.sources ?? findSources()));
  const sources = (await readersFor(specs, simulated)).map((reader) => new Source(reader, dataDir));
  const allLocals = options.local ? await localsFor(specs, dataDir) : [];
  const locals = () => (options.sources || config.localSessions !== false ? allLocals : []);
  const namesRuns = specs.some(({ kind }) => kind === "runs");
  const findsRuns = !options.sources && (simulated !== undefined || !config.sources);
  let runs: RunsSource | undefined;

  /** Of a broken ledger, only their folders tell. */
  function hasRuns(): boolean {
    const { localRuns, workflows } = recordsAt(options.now);
    return localRuns
      ? localRuns.length + workflows.length > 0
      : [join(dataDir, "runs"), workflowsDir(dataDir)].some(existsSync);
  }

  async function findRuns(): Promise<void> {
    if (runs || !(namesRuns || (findsRuns && hasRuns()))) return;
    const { RunsSource } = await import("../sources/runs/source.ts");
    runs ??= new RunsSource(
      dataDir,
      (cutoff) => recordsAt(cutoff).localRuns,
      (cutoff) => recordsAt(cutoff).workflows,
    );
  }
  await findRuns();

  /** When every source is a capture with a time, the latest of those times stands for now. */
  function frozenAt(): number | undefined {
    const times = sources.flatMap((source) => source.frozenAt ?? []);
    return !runs && times.length > 0 && times.length === sources.length + locals().length
      ? Math.max(...times)
      : undefined;
  }

  return {
    workspace,
    sources,
    now: options.now,
    get config() {
      return config;
    },
    get locals() {
      return locals();
    },
    get runs() {
      return runs;
    },
    findRuns,
    async refresh() {
      await Promise.all(sources.map((source) => source.refresh(options.now)));
      for (const source of locals()) source.refresh();
      await findRuns();
      runs?.refresh();
    },
    async reload() {
      try {
        config = loadConfig(root);
        configFault = undefined;
      } catch (error) {
        configFault = `${explain(error).error} The last good settings stand`;
      }
      declared = await declaredIn(root, config);
    },
    inputs(at = Infinity, recall) {
      const present = options.now ?? frozenAt() ?? Date.now();
      const now = Math.min(at, present);
      // In the present nothing is left out: the host's clock may run a little ahead of ours.
      const cutoff = now < present || options.now !== undefined ? now : Infinity;
      const from = options.since?.(now) ?? now - config.shiftHours * HOUR;
      const account = merge(
        sources.map((source) => source.observe(now, cutoff)),
        cutoff,
      );
      const own = runs?.observe(declared.crews, from, cutoff);
      const logged = locals().flatMap((source) => source.sessions(from, now, cutoff, recall));
      const observation = {
        ...account,
        sources: [...account.sources, ...(own ? [own.state] : []), ...locals().map(({ state }) => state)],
        sessions: [...(own?.sessions ?? []), ...logged.filter((session) => !runs?.owns(session))],
      };
      const { bindings, fault } = bindingsIn(dataDir);
      const faults = [configFault, fault].filter((text) => text !== undefined);
      const { records } = recordsAt(cutoff);
      return { observation, config, declared, bindings, records, faults, now, from, isDemo: simulated !== undefined };
    },
  };
}
