import { existsSync, statSync } from "node:fs";
import { basename } from "node:path";
import { watch } from "chokidar";
import { SECOND } from "../model/time.ts";

interface Watcher {
  ready: Promise<void>;
  close(): Promise<void>;
}

/** Watches folders only. Watching a file opens it on some systems, and the app's folder holds files that are private. */
function watchExisting(folders: string[], onChange: (name: string) => void, skip: (path: string) => boolean): Watcher {
  if (folders.length === 0) return { ready: Promise.resolve(), close: async () => {} };
  const ignored = (path: string, stats?: { isFile(): boolean }) => stats?.isFile() === true || skip(path);
  const watcher = watch(folders, { depth: 1, ignoreInitial: true, ignored })
    .on("raw", (_, name) => onChange(basename(name ?? "")))
    .on("all", (_, path) => onChange(basename(path)))
    // The poll makes up for a folder that cannot be watched.
    .on("error", () => undefined);
  return { ready: new Promise((done) => watcher.once("ready", done)), close: () => watcher.close() };
}

function identityOf(folder: string): string {
  try {
    const { ino, birthtimeMs } = statSync(folder);
    return `${ino}:${birthtimeMs}`;
  } catch {
    return "";
  }
}

/**
 * Tells `onChange` the name of what changed in `folders` or one level below, or "" when one of them came or went.
 * chokidar alone can lose a folder that is made later or made anew, so that much is looked at each second.
 */
export function watchFolders(
  folders: string[],
  onChange: (name: string) => void,
  skip = (_path: string) => false,
): Watcher {
  const identify = () => folders.map(identityOf).join();
  const start = () => watchExisting(folders.filter(existsSync), onChange, skip);
  let identity = identify();
  let watcher = start();
  const check = setInterval(() => {
    const found = identify();
    if (found === identity) return;
    identity = found;
    void watcher.close();
    watcher = start();
    void watcher.ready.then(() => onChange(""));
  }, SECOND);
  return {
    ready: watcher.ready,
    close() {
      clearInterval(check);
      return watcher.close();
    },
  };
}
