import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** Writes a file and its folders. Anything but text or bytes is written as JSON. */
export function put(path, value) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(
    path,
    typeof value === "string" || value instanceof Uint8Array ? value : JSON.stringify(value, null, 1),
  );
  return path;
}

/** A folder that holds `files` (path: content) and is removed when the test ends. */
export function scratch(files = {}) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "foreman-test-")));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true, maxRetries: 3 }));
  for (const [path, value] of Object.entries(files)) put(join(dir, path), value);
  return dir;
}
