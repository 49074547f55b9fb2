import { readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { Header } from "tar";

export const CREW = "bots:\n  - name: Scout\n    instructions_file: notes/scout.md\n";
export const PACK = { "team.yaml": CREW, "notes/scout.md": "Read the news." };

export const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

/** A gzipped tarball of `files`, then of `entries`, which are headers as they are to be written. */
export function tarball(files, ...entries) {
  const blocks = [...Object.entries(files).map(([path, text]) => ({ path, text })), ...entries].flatMap(
    ({ text = "", ...fields }) => {
      const body = Buffer.from(text);
      const header = new Header({ type: "File", mode: 0o644, size: body.length, ...fields });
      header.encode();
      return [header.block, body, Buffer.alloc(-body.length & 511)];
    },
  );
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}

export const listing = (dir) => readdirSync(dir, { recursive: true }).sort((a, b) => a.localeCompare(b));
