// One hook's folder in data/ingress. A delivery is two files: its body, then the record that makes it count as there.
import { closeSync, existsSync, fsyncSync, openSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { readJson } from "../files/json.ts";
import { fileNameOf } from "../files/names.ts";
import { OWNER_ONLY, makePrivateDir, writePrivateJson } from "../files/private.ts";
import { messageOf } from "../files/problems.ts";
import { isDraft } from "../files/whole.ts";
import { type Delivery, deliverySchema, oldestFirst } from "./delivery.ts";

export const ingressDir = (dataDir: string): string => join(dataDir, "ingress");

/** A new name in a folder survives a power cut only once the folder is synced. Windows has no such call. */
function syncFolder(dir: string): void {
  if (process.platform === "win32") return;
  const fd = openSync(dir, "r");
  try {
    fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
}

export class Shelf {
  readonly dir: string;

  constructor(dir: string) {
    this.dir = dir;
  }

  static of(dataDir: string, hook: string): Shelf {
    return new Shelf(join(ingressDir(dataDir), fileNameOf(hook)));
  }

  /** Those of hooks that are no longer declared too. */
  static all(dataDir: string): Shelf[] {
    const dir = ingressDir(dataDir);
    const entries = existsSync(dir) ? readdirSync(dir, { withFileTypes: true }) : [];
    return entries.filter((entry) => entry.isDirectory()).map(({ name }) => new Shelf(join(dir, name)));
  }

  pathOf({ receivedAt, tag }: Delivery, part: "json" | "body"): string {
    return join(this.dir, `${receivedAt.replace(/[-:.]/g, "")}-${tag}.${part}`);
  }

  read(): { deliveries: Delivery[]; problems: string[] } {
    const deliveries: Delivery[] = [];
    const problems: string[] = [];
    for (const path of this.#paths().filter((path) => path.endsWith(".json"))) {
      try {
        deliveries.push(readJson(path, deliverySchema, "Restore it from a backup, or delete it."));
      } catch (failure) {
        // A running server may have dropped it since the folder was listed.
        if (existsSync(path)) problems.push(messageOf(failure));
      }
    }
    return { deliveries: deliveries.sort(oldestFirst), problems };
  }

  hasBody(delivery: Delivery): boolean {
    return existsSync(this.pathOf(delivery, "body"));
  }

  bodyOf(delivery: Delivery): Buffer | undefined {
    return this.hasBody(delivery) ? readFileSync(this.pathOf(delivery, "body")) : undefined;
  }

  /** Once this returns, both files are on disk. If it throws, neither is. */
  add(delivery: Delivery, body: Buffer): void {
    if (!existsSync(this.dir)) {
      makePrivateDir(this.dir);
      for (const parent of [dirname(this.dir), dirname(dirname(this.dir))]) syncFolder(parent);
    }
    try {
      writeFileSync(this.pathOf(delivery, "body"), body, { mode: OWNER_ONLY, flush: true });
      this.save(delivery);
    } catch (failure) {
      this.drop(delivery);
      throw failure;
    }
  }

  save(delivery: Delivery): void {
    writePrivateJson(this.pathOf(delivery, "json"), delivery);
    syncFolder(this.dir);
  }

  dropBody(delivery: Delivery): void {
    rmSync(this.pathOf(delivery, "body"), { force: true });
  }

  drop(delivery: Delivery): void {
    rmSync(this.pathOf(delivery, "json"), { force: true });
    this.dropBody(delivery);
  }

  /** Removes what a crash left half written, for which no answer was given. */
  sweep(): void {
    const isOrphan = (path: string) => path.endsWith(".body") && !existsSync(path.replace(/body$/, "json"));
    for (const path of this.#paths()) if (isOrphan(path) || isDraft(path)) rmSync(path);
  }

  #paths(): string[] {
    return existsSync(this.dir) ? readdirSync(this.dir).map((name) => join(this.dir, name)) : [];
  }
}
