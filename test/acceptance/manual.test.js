// The manual against the bin: its examples run, its commands and flags exist, and its links lead somewhere.
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { Command } from "commander";
import { parse } from "shell-quote";
import { describe, expect, it } from "vitest";
import { addCommands } from "../../server/usage/index.ts";
import { ROOT, workspace } from "../support/bin.js";

const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const textOf = (page) => readFileSync(join(ROOT, page), "utf8");

/** The lines of its code blocks that are a foreman command. */
function examplesIn(page) {
  const text = textOf(page).replaceAll(/\\\n\s*/g, "");
  const fenced = [...text.matchAll(/^```sh\n([^]*?)^```/gm)].flatMap(([, block]) => block.split("\n"));
  const lines = [...text.split("\n").filter((line) => line.startsWith("    ")), ...fenced].map((line) => line.trim());
  return lines
    .filter((line) => line.startsWith("foreman "))
    .map((line) => ({
      line,
      words: parse(line)
        .filter((word) => typeof word === "string")
        .slice(1),
    }));
}

/** These serve until they are ended, or need something that only a user has. Their own tests run them. */
const ELSEWHERE =
  /^foreman (?:(?:--demo )?board|watch|mcp|telegram|ingress(?! list)|pack (?:add|deploy|remove)|spec import|audit --head)|\[/;

describe("the examples run under --demo", () => {
  it.each(PAGES.filter((page) => examplesIn(page).some(({ line }) => !ELSEWHERE.test(line))))(
    "%s",
    { timeout: 120_000 },
    async (page) => {
      const space = workspace({ config: null });
      const made = {};
      for (const { line, words } of examplesIn(page).filter((example) => !ELSEWHERE.test(example.line))) {
        const args = ["--demo", ...words.filter((word) => word !== "--demo").map((word) => made[word] ?? word)];
        if (/\basks\b/.test(line)) args.push("--approve"); // there is no terminal to ask at
        const { code, stdout, stderr } = await space.run(...args);
        expect({ line, code }, stderr).toEqual({ line, code: /REFUSED|exits 1/.test(line) ? 1 : 0 });
        if (line.includes("prints the"))
          Object.assign(made, { RUN: /\br-\w{8}/.exec(stdout)?.[0], ID: /\bw-\w{8}/.exec(stdout)?.[0] });
      }
    },
  );
});

const program = new Command("foreman");
addCommands(program);
const subOf = (command, word) => command.commands.find((each) => [each.name(), ...each.aliases()].includes(word));

it.each(PAGES)("%s names only commands and flags that there are", (page) => {
  const inline = [...textOf(page).matchAll(/`(foreman [^`]+)`/g)].map(([, line]) => line);
  const unknown = [...inline, ...examplesIn(page).map(({ line }) => line.replace(/ #.*/, ""))].flatMap((line) => {
    const words = line
      .replaceAll(/"[^"]*"|[[\]()]|\\?\||-C \S+| -- .*/g, " ")
      .split(/\s+/)
      .slice(1)
      .filter(Boolean);
    const path = [program];
    for (const word of words.filter((each) => /^[a-z]+$/.test(each))) {
      const { commands, _actionHandler: acts } = path.at(-1);
      const sub = subOf(path.at(-1), word);
      if (sub) path.push(sub);
      else if (commands.length > 0 && !acts) return `${line}: ${word}`;
    }
    const flags = ["--help", ...path.flatMap(({ options }) => options.map(({ long }) => long))];
    return words.filter((word) => /^--\w/.test(word) && !flags.includes(word)).map((word) => `${line}: ${word}`);
  });
  expect(unknown).toEqual([]);
});

it("every command is in the manual", () => {
  const manual = PAGES.map(textOf).join("\n");
  const namesUnder = (command) =>
    command
      .createHelp()
      .visibleCommands(command)
      .flatMap((sub) => (sub.name() === "help" ? [] : [sub.name(), ...namesUnder(sub)]));
  expect(namesUnder(program).filter((name) => !new RegExp(`\`(?:[a-z…-]+ )*${name}\\b`).test(manual))).toEqual([]);
});

it.each(PAGES)("%s links only to pages and headings that there are", (page) => {
  const anchorsOf = (file) =>
    [...readFileSync(file, "utf8").matchAll(/^#+ (.+)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replaceAll(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = [...textOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].filter(([, path, anchor]) => {
    const file = path ? join(ROOT, dirname(page), path) : join(ROOT, page);
    return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

it("the README lists every page", () => {
  expect(PAGES.slice(1).filter((page) => !textOf("README.md").includes(`(${page})`))).toEqual([]);
});

it("--help groups the commands as Look, Decide and Change, with examples", async () => {
  const { stdout } = await workspace().run("--help");
  expect(stdout.match(/^\w[\w ]*:$/gm)).toEqual(["Options:", "Look:", "Decide:", "Change:", "Examples:"]);
});
