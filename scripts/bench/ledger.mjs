// The commands that have to stay quick, with an empty ledger and with a long one.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { ROOT, importSource } from "../support/import-source.mjs";
import { BIN, compare, foreman, newWorkspace, timeNode } from "./harness.mjs";

const ROWS = 100_000;
const BATCH = 1000;
const PARSE = `for (const line of fs.readFileSync("data/audit.jsonl", "utf8").trimEnd().split("\\n")) JSON.parse(line)`;
const QUICK = ["--help", "gate foreman --service web --scope read", "spec next", "run list"];

/** What a busy workspace gathers, mixed as it would be. */
const KINDS = [
  (n) => ({
    type: "gate",
    name: `bot-${n % 50}`,
    service: "web",
    scope: "read",
    verdict: "allowed",
    reason: "it is granted",
  }),
  (n) => ({
    type: "alert",
    delivery: `d${n}`,
    destination: "phone",
    kind: "worse",
    state: "waiting",
    findings: [`f${n}`],
  }),
  (n) => ({ type: "delivery", delivery: `d${n}`, destination: "phone", state: "sent" }),
];

export async function benchLedger() {
  const cwd = newWorkspace();
  cpSync(join(ROOT, "crews"), join(cwd, "crews"), { recursive: true });
  foreman("grants grant foreman --service web --scopes read --ref env:WEB_TOKEN".split(" "), cwd);
  const addEntry = () => foreman(["spec", "add", "A page", "--steps", "It loads"], cwd);
  const timeAll = (state) => {
    for (const command of QUICK)
      compare(
        `${command.split(" --")[0]}, ${state}`,
        () => timeNode([BIN, ...command.split(" ")], { cwd }),
        undefined,
        undefined,
        15,
      );
  };
  addEntry();
  timeAll("a new ledger");

  const { Ledger } = await importSource("server/ledger/ledger.ts");
  const ledger = new Ledger(join(cwd, "data"));
  for (let done = 0; done < ROWS; done += BATCH) {
    await ledger.append(...Array.from({ length: BATCH }, (_, n) => KINDS[((n * n) % 7) % KINDS.length](done + n)));
    if (done % (5 * BATCH) === 0) addEntry();
  }
  timeAll(`${ROWS} rows`);
  const parsing = () => timeNode(["-e", PARSE], { cwd });
  for (const args of [["audit"], ["audit", "--verify"]])
    compare(
      `${args.join(" ")}, ${ROWS} rows`,
      () => timeNode([BIN, ...args], { cwd }),
      parsing,
      "times parsing them",
      3,
    );
}
