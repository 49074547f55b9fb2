// Whatever a reader is given, it gives a value or a ForemanError, and never another error.
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { Header } from "tar";
import { describe, expect, it } from "vitest";
import { packOf } from "../../server/packs/layout.ts";
import { readTarball } from "../../server/packs/tarball.ts";
import { put, scratch } from "../support/scratch.js";
import { FILES, SOURCES, TEXTS } from "./readers.js";
import { spoiledFile, spoiledText, survives } from "./spoil.js";

describe.each([
  ["sources", SOURCES, 25, true],
  ["files", FILES, 60, true],
  ["texts", TEXTS, 250, false],
])("%s", (_, readers, runs, needsFolder) => {
  it.each(Object.entries(readers))("%s", async (_name, { sample, write = JSON.stringify, read }) => {
    const root = scratch();
    async function afresh(text) {
      const dir = mkdtempSync(join(root, "run-"));
      try {
        return await read(text, dir);
      } finally {
        rmSync(dir, { recursive: true });
      }
    }
    const attempt = needsFolder ? afresh : read;
    const isText = typeof sample === "string";
    expect(await attempt(isText ? sample : write(sample))).toBeTruthy();
    await survives(isText ? spoiledText(sample) : spoiledFile(sample, write), runs, attempt);
  });
});

it("a tarball", async () => {
  const path = join(scratch(), "pack.tar");
  const crew = "bots:\n  - name: Scout\n    instructions_file: a/b.md\n";
  function entry(name, text, type = "File") {
    const [header, body] = [Buffer.alloc(512), Buffer.alloc(512)];
    new Header({ path: name, type, size: body.write(text), mode: 0o644 }).encode(header);
    return [header, body];
  }
  function archive({ name, text, type, bytes, end, zipped }) {
    const plain = Buffer.concat([...entry("top/night.yaml", text), ...entry(name, "Watch.", type), Buffer.alloc(1024)]);
    const whole = zipped ? gzipSync(plain) : plain;
    for (const [at, byte] of bytes) whole[at % whole.length] = byte;
    return whole.subarray(0, end);
  }
  const read = async (parts) => packOf(await readTarball(put(path, archive(parts))));
  const sound = { name: "top/a/b.md", text: crew, type: "File", bytes: [], end: undefined, zipped: true };
  const spoiled = fc.oneof(
    fc.record({ name: spoiledText(sound.name) }),
    fc.record({ text: spoiledText(crew) }),
    fc.record({
      type: fc.constantFrom("Directory", "Link", "FIFO", "ExtendedHeader", "NextFileHasLongPath", "SparseFile"),
    }),
    fc.record({ bytes: fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1 }), zipped: fc.boolean() }),
    fc.record({ end: fc.nat(3000), zipped: fc.boolean() }),
  );
  expect([...(await read(sound)).keys()]).toEqual(["crews/a/b.md", "crews/night.yaml"]);
  await survives(spoiled, 100, (parts) => read({ ...sound, ...parts }));
});
