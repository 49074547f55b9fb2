// Which of this machine's processes descend from one of ours. Only ids and start times are read.
import { readFileSync, readdirSync } from "node:fs";

export interface Process {
  pid: number;
  /** Tells it from a later process with the same pid. */
  start: string;
  parent: number;
  /** Its process group and, where that can be told, its session. */
  circles: number[];
  /** Ended, and not yet collected by its parent. */
  zombie: boolean;
}

function readOrNothing(path: string): string {
  try {
    return readFileSync(path, "latin1");
  } catch {
    return "";
  }
}

/** On Linux a start time counts from the boot, so it means nothing in another. */
export const bootId = (): string => readOrNothing("/proc/sys/kernel/random/boot_id").trim();

export const procIds = (): number[] => readdirSync("/proc").map(Number).filter(Number.isInteger);

export function fromProc(pid: number): Process[] {
  const stat = readOrNothing(`/proc/${pid}/stat`);
  // The program's name comes in brackets, and may hold anything.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const [state, parent, group, session] = fields;
  const start = fields[19];
  if (start === undefined) return [];
  return [{ pid, start, parent: Number(parent), circles: [Number(group), Number(session)], zombie: state === "Z" }];
}

export const PS_ARGS = ["-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid=", "-o", "stat=", "-o", "lstart="];

export function fromPs(output: string): Process[] {
  return output.split("\n").flatMap((line) => {
    const [pid, parent, group, state, ...start] = line.trim().split(/\s+/);
    if (state === undefined) return [];
    const ids = { pid: Number(pid), parent: Number(parent), circles: [Number(group)] };
    return [{ ...ids, start: start.join(" "), zombie: state.startsWith("Z") }];
  });
}

/**
 * Those of `known` that are still there, their children, and whatever shares a group or a session with any of them,
 * which is how an orphan is found. `circles` are groups and sessions that were ours a moment ago. Never this process,
 * nor what merely shares its group or session.
 */
export function family(table: Process[], known: Pick<Process, "pid" | "start">[], circles: number[] = []): Process[] {
  const starts = new Map(known.map(({ pid, start }) => [pid, start]));
  const own = table.find(({ pid }) => pid === process.pid)?.circles ?? [];
  const ours = new Set(circles);
  const found = new Map<number, Process>();
  for (let before = -1; before < found.size;) {
    before = found.size;
    for (const row of table) {
      if (row.pid === process.pid || row.pid <= 1) continue;
      const shares = row.circles.some((id) => id > 1 && ours.has(id) && !own.includes(id));
      if (starts.get(row.pid) !== row.start && !found.has(row.parent) && !shares) continue;
      found.set(row.pid, row);
      for (const id of row.circles) ours.add(id);
    }
  }
  return [...found.values()];
}
