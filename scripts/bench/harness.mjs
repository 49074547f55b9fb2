import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { ROOT } from "../support/import-source.mjs";

export const BIN = join(ROOT, "dist", "foreman.js");

const scratch = mkdtempSync(join(tmpdir(), "foreman-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** A clean environment: some variables, NODE_EXTRA_CA_CERTS for one, slow Node's own start. */
export const ENV = { PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, HOME: scratch };

export function newWorkspace() {
  const dir = mkdtempSync(join(scratch, "workspace-"));
  mkdirSync(join(dir, "crews"));
  writeFileSync(join(dir, "foreman.config.json"), "{}");
  return dir;
}

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Milliseconds for one whole Node process. */
export function timeNode(args, { cwd = scratch, env = {} } = {}) {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, {
    cwd,
    env: { ...ENV, ...env },
    stdio: ["ignore", "ignore", "pipe"],
  });
  if (status !== 0) throw new Error(`${args.join(" ")} exited ${status}: ${String(stderr)}`);
  return performance.now() - start;
}

/** Runs a command, and gives its JSON. */
export function foreman(args, cwd = scratch) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, "--json", ...args], {
    cwd,
    env: ENV,
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(`${args.join(" ")} exited ${status}: ${stderr}`);
  return JSON.parse(stdout);
}

export const nodeStart = () => timeNode(["-e", "0"]);

export const row = (label, figure) => console.log(`${label.padEnd(66)} ${figure}`);

/** Times `work` and `baseline` in turn, and prints the median of their ratios. */
export function compare(label, work, baseline = nodeStart, unit = "Node starts", rounds = 7) {
  const pairs = Array.from({ length: rounds }, () => [work(), baseline()]);
  row(
    label,
    `${median(pairs.map(([a, b]) => a / b))
      .toFixed(2)
      .padStart(6)} ${unit} (${Math.round(median(pairs.map(([a]) => a)))} ms)`,
  );
}
