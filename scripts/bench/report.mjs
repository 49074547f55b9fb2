import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeAppFolder, writeCaptureFolder } from "../../fixtures/layout.js";
import { generateAccount } from "./account.mjs";
import { BIN, compare, newWorkspace, timeNode } from "./harness.mjs";
import { ENGLISH, GERMAN, JAPANESE } from "./prose.mjs";

function reporter(size, kind = "capture") {
  const cwd = newWorkspace();
  const now = Date.now();
  const write = kind === "app" ? writeAppFolder : writeCaptureFolder;
  write(join(cwd, "saved"), generateAccount({ ...size, now }), { aliveAt: now });
  const again = (...flags) => timeNode([BIN, "report", "--source", `${kind}:saved`, ...flags], { cwd });
  const first = (...flags) => {
    rmSync(join(cwd, "data"), { recursive: true, force: true });
    return again(...flags);
  };
  return { first, again };
}

/** A gbot that does nothing but take 200 ms, so that two cores do not hide the waiting behind Node's starts. */
const SLOW_GBOT = `#!/bin/sh
sleep 0.2
case "$*" in
  --help) echo "gbot - manage" ;;
  *"bots list") cat "$SAVED/bots.json" ;;
  *"groups list") cat "$SAVED/groups.json" ;;
  *) cat "$SAVED/threads/$4.json" ;;
esac
`;

export function benchReport() {
  compare("--help", () => timeNode([BIN, "--help"]));
  const small = reporter({ bots: 5, entries: 40 });
  compare("report, 5 bots of 40 entries", small.first);
  const usual = reporter({ bots: 50, entries: 200 });
  compare("report, 50 bots of 200 entries, first run", usual.first);
  compare("  second run", usual.again);
  compare("  second run, --json", () => usual.again("--json"));
  compare("  second run, --markdown", () => usual.again("--markdown"));
  compare("  from the app's cache, first run", reporter({ bots: 50, entries: 200, seed: 2 }, "app").first);
  const wordy = { languages: [ENGLISH, GERMAN, JAPANESE], paragraphs: 12, groupEvery: 2, seed: 5 };
  compare("  long messages, three languages, 25 groups", reporter({ bots: 50, entries: 200, ...wordy }).first);
  compare("ten times the bots", reporter({ bots: 500, entries: 200, seed: 3 }).first, usual.first, "times as long", 3);
  compare(
    "ten times the entries",
    reporter({ bots: 50, entries: 2000, hours: 300, seed: 4 }).first,
    usual.first,
    "times as long",
    3,
  );

  const cwd = newWorkspace();
  const account = generateAccount({ bots: 50, entries: 200, now: Date.now() });
  const env = { FOREMAN_GBOT: join(cwd, "gbot"), SAVED: join(cwd, "saved") };
  writeCaptureFolder(env.SAVED, account);
  writeFileSync(env.FOREMAN_GBOT, SLOW_GBOT, { mode: 0o755 });
  const oneByOne = () => (account.agents.length + 2) * 200;
  compare(
    "report, 50 bots through a gbot of 200 ms a call",
    () => timeNode([BIN, "report"], { cwd, env }),
    oneByOne,
    "of the calls in a row",
    3,
  );
}
