// The built board, on a scratch workspace whose one source is a capture of invented transcripts.
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { put, writeCaptureFolder } from "../../fixtures/layout.js";
import { ROOT, importSource } from "./import-source.mjs";

const { DEMO_CREWS } = await importSource("fixtures/demo/crews.ts");

/** The script's flags, `--port` among them, each a number. */
export function flagsOf(defaults = {}) {
  const wanted = { port: 8788, ...defaults };
  try {
    const options = Object.fromEntries(Object.keys(wanted).map((name) => [name, { type: "string" }]));
    const given = Object.entries(parseArgs({ options }).values).map(([name, text]) => [name, Number(text)]);
    if (given.some(([, value]) => !(value >= 0))) throw new Error("each flag takes a number");
    return { ...wanted, ...Object.fromEntries(given) };
  } catch (error) {
    console.error(
      `${error.message}\nThe flags are: ${Object.keys(wanted)
        .map((name) => `--${name} N`)
        .join(", ")}`,
    );
    return process.exit(2);
  }
}

export function createStage() {
  const dir = mkdtempSync(join(tmpdir(), "foreman-"));
  let board;
  process.on("exit", () => {
    board?.kill("SIGKILL");
    rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
  });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit());
  put(join(dir, "foreman.config.json"), { timezone: "UTC", sources: ["capture:night"] });
  for (const [name, text] of Object.entries(DEMO_CREWS)) put(join(dir, "crews", name), text);

  return {
    /** Shows the account as it stands at `moment`. A thread that always fails is left out, and so reads as unknown. */
    show(account, moment) {
      const unreadable = Object.fromEntries(account.faults.map(({ id }) => [id, null]));
      const threads = { ...account.threads, ...unreadable };
      writeCaptureFolder(join(dir, "night"), { ...account, threads }, { capturedAt: moment, fixture: true });
    },
    /** Drops what the board has retained, for when time starts again. */
    forget: () => rmSync(join(dir, "data", "sources"), { recursive: true, force: true, maxRetries: 3 }),
    /** Starts the board, and gives its address. The script ends when the board does. */
    serve(port) {
      const args = [join(ROOT, "dist", "foreman.js"), "-C", dir, "board", "--json", "--port", String(port)];
      board = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] }).on("exit", (code) =>
        process.exit(code ?? 0),
      );
      return new Promise((resolve) => board.stdout.once("data", (text) => resolve(JSON.parse(text).url)));
    },
  };
}

/** The demo's night, frozen at seven in the morning. */
export async function stageFrozenShift() {
  const { demoAccount } = await importSource("fixtures/demo/account.ts");
  const morning = Date.parse("2026-12-15T07:00:00Z");
  const stage = createStage();
  stage.show(demoAccount(morning), morning);
  return stage;
}
