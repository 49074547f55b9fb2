// Files as people, Windows and editors save them: each reads as the clean one does, or is refused by its cause.
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readBeads } from "../../server/beads/file.ts";
import { loadConfig } from "../../server/config/load.ts";
import { loadCrews } from "../../server/crews/load.ts";
import { gate } from "../../server/grants/gate.ts";
import { readGrants } from "../../server/grants/store.ts";
import { nameKey } from "../../server/model/crew.ts";
import { captureReader } from "../../server/sources/capture.ts";
import { readEntries } from "../../server/spec/file.ts";
import { draftCrew } from "../../server/sync/import-draft.ts";
import { AGENTS, jsonl, machine, shiftOf } from "../sources/local/logs.js";
import { scratch } from "../support/scratch.js";

const utf16 = (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le");
const windows1252 = (text) => Buffer.from(text, "latin1");
const configOf = (content) => loadConfig(scratch({ "foreman.config.json": content }));
const crewsOf = (text, name = "night.yaml") => loadCrews(scratch({ [`crews/${name}`]: text }), "UTC");
const captureOf = (files) => captureReader(scratch(files)).read({ thread: () => undefined });

describe("JSON that a person wrote", () => {
  const config = '{\n  "stallMinutes": 30,\n  "localSessions": false,\n  "bots": { "Zoë\u00A0M": {} },\n}\n';

  it.each([
    ["redirected by PowerShell", utf16(config)],
    ["indented with tabs", config.replaceAll("  ", "\t")],
    ["pasted with no-break spaces", config.replaceAll(" ", "\u00A0")],
    ["marked twice", `\uFEFF\uFEFF${config}`],
  ])("is read when %s", (_, content) => {
    expect(configOf(content)).toMatchObject({ stallMinutes: 30, localSessions: false, bots: { "Zoë\u00A0M": {} } });
  });

  it("holds grants that were pasted with no-break spaces", () => {
    const grant = { bot: "Scout", service: "mail", scopes: ["read"], ref: "env:MAIL" };
    const text = JSON.stringify({ version: 1, grants: [grant] }, null, "\u00A0");
    expect(readGrants(scratch({ "grants.json": text }))).toEqual([grant]);
  });

  it("is marked where a key is missing", () => {
    const text = '{ "grants": [\n{ "bot": "Scout", "service": "mail", "scopes": ["read"] }], "version": 1 }';
    expect(() => readGrants(scratch({ "grants.json": text }))).toThrow('data/grants.json:2:1: "ref" is missing');
  });

  it("is refused where a Windows path reads as a tab and a line break", () => {
    expect(() => configOf(String.raw`{ "sources": ["capture:C:\temp\night"] }`)).toThrow("Write its path with /.");
  });
});

describe("Windows-1252", () => {
  const bots = '[\n{ "id": "b1", "name": "Zoë" }]';

  it("is refused in a capture, where it would change a bot's name", async () => {
    await expect(captureOf({ "bots.json": windows1252(bots) })).rejects.toThrow(/Line 2 of .*bots.json is not UTF-8/);
    expect((await captureOf({ "bots.json": utf16(bots) })).roster[0].name).toBe("Zoë");
  });

  it.each([
    ["spec.json", readEntries],
    ["issues.jsonl", readBeads],
  ])("is named as the cause in %s", (name, read) => {
    const path = join(scratch({ [name]: windows1252('{ "id": "a", "title": "Café" }') }), name);
    expect(() => read(path)).toThrow(`Line 1 of ${path} is not UTF-8 text`);
  });

  it("is not suspected where a bot really wrote U+FFFD", async () => {
    expect((await captureOf({ "bots.json": bots.replace("ë", "\uFFFD") })).roster[0].name).toBe("Zo\uFFFD");
  });
});

it("does not take a thread that PowerShell has flattened for an empty one", async () => {
  const thread = { transcript: { entries: ["@{id=e1; kind=message}"] } };
  const { threads } = await captureOf({ "bots.json": [{ id: "b1" }], "threads/b1.json": thread });
  expect(threads.get("b1").error).toContain("no entry is an object");
});

it("reads a capture's time that has no seconds", async () => {
  const files = { "bots.json": [], "capture.json": { version: 1, capturedAt: "2026-12-15 11:00+0100" } };
  expect((await captureOf(files)).horizon.at).toBe(Date.parse("2026-12-15T10:00:00Z"));
});

it.each(AGENTS)("shows a $kind log that PowerShell has copied as unknown, and says why", (agent) => {
  const log = utf16(jsonl([agent.header(), agent.prompt(50, "Fix it.")]));
  const { cards } = shiftOf(machine(agent, { [agent.file()]: log }).open());
  expect(cards).toMatchObject([{ state: "unknown" }]);
  expect(cards[0].unchecked[0].reason).toContain("UTF-16");
});

describe("a crew", () => {
  const holding = (scopes) => `bots:\n  - name: Scout\n    needs_approval: ${scopes}\n`;

  it.each([
    ["[“publish”]", "curly quotes"],
    ["[‘publish’]", "curly quotes"],
    ["[„publish“]", "curly quotes"],
    ['["publish, deploy"]', "one scope"],
    ["[publish; deploy]", "one scope"],
    ["[publish，deploy]", "one scope"],
  ])("is refused with %s, which would hold nothing", (scopes, cause) => {
    const { problems } = crewsOf(holding(scopes));
    expect(problems).toMatchObject([{ line: 3, severity: "error", message: expect.stringContaining(cause) }]);
  });

  it.each(["[send\u00A0mail]", "[send mail\u200B]"])("holds the scope that %j looks like", (scopes) => {
    const [bot] = crewsOf(holding(scopes)).crews[0].bots;
    const grants = [{ bot: "Scout", service: "mail", scopes: ["send mail"] }];
    expect(gate({ grants, bot, service: "mail", scope: "send mail", now: 0 }).verdict).toBe("held");
  });

  it("names the bot that its name looks like", () => {
    expect(nameKey("\u200BNight\u00A0Scout")).toBe("night scout");
  });

  it.each(["“Ship” is not “done”", "Say “no”"])("keeps the quotes in %s", (text) => {
    const { crews } = crewsOf(`bots:\n  - name: Scout\n    instructions: ${text}\n`);
    expect(crews[0].bots[0].profile.instructions).toBe(text);
  });

  it("is imported with the curly quotes that a bot's name really has", () => {
    const { files } = draftCrew("night", { bots: [{ name: "“Scout”", agent: { profile: {} } }], groups: [] });
    expect(crewsOf(files.get("crews/night.yaml")).crews[0].bots[0].name).toBe("“Scout”");
  });

  it("is read with an ending in capitals, and pointed out with one that Notepad added", () => {
    expect(crewsOf(utf16(holding("[publish]")), "Night.YAML").crews[0].bots[0].needsApproval).toEqual(["publish"]);
    expect(crewsOf(holding("[publish]"), "night.yaml.txt")).toMatchObject({
      crews: [],
      problems: [{ file: "crews/night.yaml.txt", severity: "warning" }],
    });
  });
});
