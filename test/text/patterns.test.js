// No text may make a pattern slow. This analyses each pattern, so it needs no clock and no lucky input. The analysis
// finds repeats of single characters that overlap; it is no proof about repeats of longer sequences.
import { readFileSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { analyse } from "scslre";
import { describe, expect, it, vi } from "vitest";
import { parseAst } from "vitest/node";

const SERVER = fileURLToPath(new URL("../../server/", import.meta.url));
const files = [
  ...["wording", "text", "lint"].flatMap((folder) =>
    readdirSync(SERVER + folder, { recursive: true, encoding: "utf8" }).map((name) => `${SERVER}${folder}/${name}`),
  ),
  ...["mentions", "paths", "audience"].map((name) => `${SERVER}activity/${name}.ts`),
].filter((file) => file.endsWith(".ts"));

function literalsIn(node) {
  if (typeof node !== "object" || node === null) return [];
  return node.regex ? [new RegExp(node.regex.pattern, node.regex.flags)] : Object.values(node).flatMap(literalsIn);
}

/** Those that are put together, when a module loads or a kind of phrase is first looked for. */
async function built() {
  const seen = [];
  const construct = (Real, parts) => seen[seen.push(new Real(...parts)) - 1];
  vi.stubGlobal("RegExp", new Proxy(RegExp, { construct }));
  for (const file of files) await import(file);
  const { en } = await import("../../server/wording/languages/en.ts");
  const { has, screen } = await import("../../server/wording/phrases.ts");
  for (const kind of Object.keys(en.rules)) {
    has(kind, "");
    screen(kind)("");
  }
  vi.unstubAllGlobals();
  return seen;
}

/** The repeats that can be made to take more than linear time. */
const slowParts = (pattern) =>
  analyse(pattern).reports.map(({ type, quant, startQuant }) => `${type} ${(quant ?? startQuant).raw}`);

describe("patterns that read people's and agents' text", () => {
  it.each([
    [/\s+$/, ["Move \\s+"]],
    [/^\S*\d\S*!/, ["Trade \\S*"]],
    [/^(?:a+)+$/, ["Self a+"]],
    [/\s{1,8}$/, []],
  ])("would be caught if like %s", (pattern, parts) => expect(slowParts(pattern)).toEqual(parts));

  it("have no repeat that is slower than linear", async () => {
    const whole = await built();
    // A long literal within a built pattern is only a part of it.
    const standsAlone = ({ source }) => source.length < 6 || !whole.some((other) => other.source.includes(source));
    const literals = files.flatMap((file) => literalsIn(parseAst(readFileSync(file, "utf8"), { lang: "ts" })));
    expect(Math.min(whole.length, literals.length)).toBeGreaterThan(100);
    const patterns = [...whole, ...literals.filter(standsAlone)];
    expect(patterns.flatMap((pattern) => slowParts(pattern).map((part) => `${part} in ${pattern}`))).toEqual([]);
  });
});
