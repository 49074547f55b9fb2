import { describe, expect, it } from "vitest";
import { workspace } from "../support/bin.js";
import { names, useBrowser, violations } from "../support/browser.js";

const open = useBrowser();

async function fixture(hash = "", options = {}) {
  const { url } = await workspace().script("board-fixture.mjs");
  const page = await open(`${url}/${hash}`, options);
  await page.locator(".card").first().waitFor();
  return page;
}

const card = (page, name) => page.locator(".card", { has: page.getByRole("heading", { name }) });
const text = (page, selector) => page.locator(selector).first().innerText();
const focused = (page) => page.evaluate(() => document.activeElement.querySelector("h3")?.textContent);

it("shows who needs you, in the page and in its tab", async () => {
  const page = await fixture();
  expect(await text(page, "header")).toMatch(
    /fixture data[^]*fixture 2026-12-14T07:00Z[^]*capture fresh[^]*2 bots are waiting on you/i,
  );
  expect((await names(page)).slice(0, 3)).toEqual(["Schema Keeper", "Release Captain", "Docs Writer"]);
  expect(await card(page, "Release Captain").innerText()).toMatch(/9m[^]*waiting on you[^]*deploy promote[^]*21m left/);
  expect(await card(page, "Code Reviewer").innerText()).toContain("working");
  expect(await text(page, ".rail")).toMatch(
    /root-blocker[^]*loop fired Mon 23:56 to 00:19[^]*Billing Engineer → Schema Keeper\s+2/,
  );
  await expect.poll(() => page.title()).toBe("(2) waiting · fixture · foreman");
  expect(decodeURIComponent(await page.locator("link[rel=icon]").getAttribute("href"))).toContain(">2</text>");
});

it("a click gives the evidence in its conversation, a path to copy, and a link that opens the same", async () => {
  const page = await fixture("", { permissions: ["clipboard-read", "clipboard-write"] });
  await card(page, "Docs Writer").click();
  await page.locator(".detail .passage li:not(.cited)").first().waitFor();
  expect(await text(page, ".detail .cited")).toContain("On it.");
  expect(await text(page, ".detail")).toMatch(
    /stall[^]*In the chat of Docs Writer[^]*What to do next[^]*Does not prove[^]*could not run[^]*no agent_budget[^]*Measures[^]*11 sent/i,
  );

  const copied = async (name) => {
    await page.getByRole("button", { name }).click();
    await page.getByRole("button", { name }).getByText("Copied").waitFor();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  expect(await copied("Copy the transcript path")).toMatch(/demo-docs-writer\.1\.jsonl:\d+$/);
  expect(await text(await open(await copied("Copy a link")), "#detail-title")).toContain("Docs Writer");
});

it("filters by state, crew and words", async () => {
  const page = await fixture();
  await page.getByRole("button", { name: "2 stopped mid-task" }).click();
  await expect.poll(() => names(page)).toEqual(["Docs Writer", "Translator"]);
  await page.getByLabel("Crew").selectOption("operations");
  await page.getByRole("button", { name: "Clear the filters" }).click();
  await page.getByLabel("Crew").selectOption("operations");
  await expect.poll(() => names(page)).toHaveLength(4);
  await page.getByRole("searchbox").fill("ACCOUNTS.csv named");
  await expect.poll(() => names(page)).toEqual(["Metrics Analyst", "Renewal Scout"]);
  expect(await page.locator(".lane").count()).toBe(2);
  await expect.poll(() => page.url()).toContain("crew=operations&q=ACCOUNTS");
});

it("works from the keyboard alone", async () => {
  const page = await fixture();
  for (const key of ["j", "j", "ArrowDown", "k"]) await page.keyboard.press(key);
  expect(await focused(page)).toBe("Flake Hunter");
  await page.keyboard.press("Enter");
  expect(await text(page, "#detail-title")).toContain("Flake Hunter");
  await page.keyboard.press("j");
  await expect.poll(() => text(page, "#detail-title")).toContain("Backup Auditor");
  await page.keyboard.press("Escape");
  await page.locator(".rail").waitFor();
  await expect.poll(() => focused(page)).toBe("Backup Auditor");
  await page.keyboard.press("[");
  await expect.poll(() => text(page, ".lookback")).toContain("06:45");
  await page.keyboard.press("Escape");
  await page.keyboard.type("/hunter");
  await expect.poll(() => names(page)).toEqual(["Flake Hunter"]);
  await page.keyboard.press("Enter");
  expect(await focused(page)).toBe("Flake Hunter");
});

describe("the timeline", () => {
  it("has a lane for each bot, and marks the dropped handoff and the root blocker", async () => {
    const page = await fixture();
    expect(await page.locator(".lane").count()).toBe(13);
    expect(await page.locator(".track .is-dropped title").allTextContents()).toEqual([
      expect.stringContaining("Support Triage → Translator, dropped"),
    ]);
    expect(await page.locator(".track .is-blocked title").allTextContents()).toEqual([
      expect.stringContaining("Billing Engineer → Schema Keeper"),
    ]);
    expect(await page.locator(".names li:has(b) bdi").allTextContents()).toEqual(["Schema Keeper"]);
  });

  it("shows the board as of the moment dragged to", async () => {
    const page = await fixture();
    const { x, y, width } = await page.locator(".track").boundingBox();
    await page.mouse.move(x + width * 0.95, y + 20);
    await page.mouse.down();
    await page.mouse.move(x + (width * (17 * 60 + 10)) / (24 * 60), y + 30, { steps: 8 });
    await expect.poll(() => text(page, ".lookback")).toMatch(/as of\s+00:(09|10|11)/);
    await page.mouse.up();
    expect(await text(page, ".card")).toMatch(/Renewal Scout[^]*repeating itself/);
    expect(await page.title()).toContain("(2) waiting");
    await page.getByRole("button", { name: "Back to now" }).click();
    await expect.poll(() => text(page, ".card")).toContain("Schema Keeper");
  });

  it("an incident that has ended leads to its evidence", async () => {
    const page = await fixture();
    await page.locator(".incident", { hasText: "Metrics Analyst" }).first().click();
    await expect.poll(() => text(page, ".detail")).toMatch(/stopped mid-task[^]*Querying the warehouse/);
  });
});

it("keeps the theme that the viewer picks", async () => {
  const page = await fixture("", { colorScheme: "light" });
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await page.reload();
  expect(await page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor)).toBe("rgb(17, 19, 23)");
});

describe.each(["light", "dark"])("in the %s theme", (colorScheme) => {
  it.each([
    [390, 844],
    [1440, 900],
    [2560, 1440],
  ])("at %i by %i, axe finds nothing and nothing overflows", async (width, height) => {
    const page = await fixture("", { colorScheme, viewport: { width, height }, reducedMotion: "reduce" });
    expect(await violations(page)).toEqual([]);
    await page.evaluate(() => (location.hash = "bot=demo-schema-keeper&at=2026-12-15T06:00:00Z&state=waiting"));
    await page.locator(".detail .chat").first().waitFor();
    expect(await violations(page)).toEqual([]);
  });
});

it("Back undoes opening and closing a card, however that was done", async () => {
  const page = await fixture();
  await page.locator(".names li").first().click();
  await page.getByRole("button", { name: "Close" }).click();
  await page.locator(".rail").waitFor();
  await page.goBack();
  expect(await text(page, "#detail-title")).toContain("Schema Keeper");
  await page.goBack();
  await page.locator(".rail").waitFor();
});

it("a filter never passes for an empty night, and keeps the lanes of bots that were in that state", async () => {
  const page = await fixture("#state=Waiting&at=2026-12-14T19:00:00Z");
  await expect.poll(() => names(page)).toEqual(["Billing Engineer"]);
  expect(await page.locator(".names bdi").allTextContents()).toContain("Billing Engineer");
  await page.getByRole("searchbox").fill("no such words");
  await expect.poll(() => text(page, ".rail")).toContain("None among the bots shown");
});

it("a link to a moment before the shift shows its start", async () => {
  const page = await fixture("#at=2020-01-01T00:00:00Z");
  await expect.poll(() => text(page, ".lookback")).toContain("as of Mon 07:00");
});
