// Writes the table of indicators in docs/indicators.md from the indicators themselves. With --check, only compares.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { importSource } from "./support/import-source.mjs";

const { INDICATORS } = await importSource("server/indicators/index.ts");
const path = fileURLToPath(new URL("../docs/indicators.md", import.meta.url));
const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;

const table = [
  "| Indicator | Gives | Fires when | Stays silent on | Does not prove |",
  "|---|---|---|---|---|",
  ...INDICATORS.map(
    (it) => `| \`${it.id}\` | ${it.gives} | ${it.firesWhen} | ${it.silentOn} | ${sentence(it.doesNotProve)} |`,
  ),
].join("\n");

const before = readFileSync(path, "utf8").replaceAll("\r\n", "\n");
const after = before.replace(
  /(<!-- npm run docs -->\n)[^]*?(<!-- end -->)/,
  (_, open, close) => `${open}${table}\n${close}`,
);
if (!process.argv.includes("--check")) writeFileSync(path, after);
else if (after !== before) {
  console.error("docs/indicators.md is out of date. Run: npm run docs");
  process.exitCode = 1;
}
