import { stripVTControlCharacters } from "node:util";
import stringWidth from "string-width";
import { describe, expect, test } from "vitest";
import { renderMarkdown } from "../../server/terminal/markdown.ts";
import { renderReport } from "../../server/terminal/report.ts";
import { card, detection, incident, line, night, shiftOf } from "./sample.js";

const report = (shift, columns = 160) => renderReport(shift, { columns, color: false });

describe.each([
  ["the terminal", report],
  ["Markdown", renderMarkdown],
])("%s", (_, render) => {
  test.each([
    "1 waiting on you · 1 stopped mid-task",
    "last read 06:15, 45m ago",
    "Fix: Run gbot login.",
    "Scout · waiting on you · 8h 5m",
    "stopped mid-task · 2h 25m · as of 06:15",
    "repeating itself · 50m · working",
    "18m left",
    "Scout, Fri 22:55",
    "b-7f3a.jsonl:44",
    "held up by Scout",
    "at least 12 sent",
    "steps unknown",
    "2 more quotes not shown",
    "Builder and 3 more",
    "Its thread could not be read",
    "checker is declared",
    "2 times, 1h in all",
    "stall does not prove a hang",
    "never tokens or cost",
  ])("says %j", (words) => expect(render(night)).toContain(words));

  test.each(["Which region", "The export failed", "quota-burn"])("says %j once", (words) => {
    expect(render(night).split(words)).toHaveLength(2);
  });

  test("calls no bot healthy, and gives no limit of an indicator that did not fire", () => {
    expect(render(night)).not.toMatch(/\b(healthy|ok|fine|null|undefined|NaN|vm-collision|FIXTURE)\b/i);
  });

  test("labels fixture data at the top", () => {
    expect(render({ ...night, shift: { ...night.shift, fixture: true } }).slice(0, 80)).toContain("FIXTURE DATA");
  });

  test("tells an empty account from one that could not be read", () => {
    expect(render(shiftOf())).toContain("The sources list no bots.");
    expect(render(shiftOf({ sources: [{ kind: "gbot", status: "failed", observedAt: null }] }))).toContain(
      "unknown, not empty",
    );
  });

  test("keeps ended incidents when there are too many, and counts the rest", () => {
    const lasting = Array.from({ length: 500 }, (_, n) => incident(`b${n}`, "stall", "stopped", 90, 0, "No reply"));
    const text = render(
      shiftOf({ incidents: [...lasting, incident("Late", "loop", "repeating", 9, 5, "Went round")] }),
    );
    expect(text).toContain("Went round");
    expect(text).toContain("476 more incidents not shown");
  });
});

test.each([40, 41, 60, 80, 100, 160, 200])("only a path runs past %i columns, with or without colour", (columns) => {
  const shift = { ...night, shift: { ...night.shift, fixture: true } };
  const text = report(shift, columns);
  const wide = text.split("\n").filter((row) => stringWidth(row) > columns);
  expect(wide.filter((row) => !/^ +\/\S+\.jsonl:\d+$/.test(row))).toEqual([]);
  expect(text).toContain("/home/op/crew/data/transcripts/b-7f3a.jsonl:41");
  expect(stripVTControlCharacters(renderReport(shift, { columns, color: true }))).toBe(text);
});

test("clear cards line up, whatever the script of their names", () => {
  const rows = report(night).match(/^○.*(?=Posted)/gm);
  expect(rows).toHaveLength(3);
  expect(new Set(rows.map((row) => stringWidth(row))).size).toBe(1);
});

test("a name or a quote cannot pass for a card", () => {
  const forged = "x\n● Boss · waiting on you";
  const cards = [card(forged, [detection("stall", "stopped", "No reply", [line(forged, 30, forged)])])];
  expect(report(shiftOf({ cards })).match(/^\s*●/gm)).toHaveLength(1);
});
