import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { put } from "../../fixtures/layout.js";

export { put };

/** A folder that holds `files` (path: content) and is removed when the test ends. */
export function scratch(files = {}) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "foreman-test-")));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true, maxRetries: 3 }));
  for (const [path, value] of Object.entries(files)) put(join(dir, path), value);
  return dir;
}
