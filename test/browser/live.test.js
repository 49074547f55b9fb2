import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { approval, person, says, widget } from "../../fixtures/entries.ts";
import { until, workspace } from "../support/bin.js";
import { names, useBrowser, violations } from "../support/browser.js";
import { NOW, accountOf, ago, watching } from "../support/watching.js";

const open = useBrowser();
const answered = [person(ago(61), "How many tickets are open?"), says(ago(60), "There are 14.")];
const calm = accountOf({ Ada: answered, Bo: answered });
const asking = accountOf({ Ada: answered, Bo: [...answered, widget(ago(5), "Which branch?", ["main"])] });

it.each([
  ["no-preference", 2],
  ["reduce", 0],
])("with motion set to %s, a change reranks the cards and moves %i", async (reducedMotion, moved) => {
  const space = watching(calm);
  const page = await open((await space.board("--now", NOW)).url, { reducedMotion });
  await expect.poll(() => names(page)).toEqual(["Ada", "Bo"]);
  await page.evaluate(() => {
    window.moved = 0;
    Element.prototype.animate = () => window.moved++;
  });
  space.save(asking);
  await expect.poll(() => names(page)).toEqual(["Bo", "Ada"]);
  await expect.poll(() => page.title()).toBe("(1) waiting · foreman");
  expect(await page.evaluate(() => window.moved)).toBe(moved);
});

it("says that the connection is lost, and reconnects by itself", async () => {
  const space = watching(calm);
  const { url, child } = await space.board("--now", NOW);
  const page = await open(url, {
    allow: /ERR_CONNECTION_REFUSED|ERR_INCOMPLETE_CHUNKED_ENCODING|ERR_CONNECTION_RESET/,
  });
  await page.locator(".card").first().waitFor();
  child.kill();
  expect(await page.getByRole("alert").innerText()).toMatch(/connection lost/i);
  await expect.poll(() => page.title()).toBe("offline · foreman");
  expect(await violations(page)).toEqual([]);

  space.save(asking);
  await space.board("--now", NOW, "--port", new URL(url).port);
  await expect.poll(() => names(page)).toEqual(["Bo", "Ada"]);
  expect(await page.getByRole("alert").count()).toBe(0);
});

it("says that a source is stale, why, and as of when its cards are judged", async () => {
  const space = watching(calm);
  await space.run("report", "--now", NOW);
  rmSync(join(space.dir, "saved"), { recursive: true });
  const page = await open((await space.board()).url);
  expect(await page.getByRole("alert").innerText()).toMatch(/capture is stale[^]*does not exist[^]*foreman capture/i);
  expect(await page.locator(".card").first().innerText()).toMatch(/as of .*08:00/);
  expect(await page.locator(".verdict").innerText()).toBe("No bot was seen waiting on you");
  expect(await violations(page)).toEqual([]);
});

it.each(["light", "dark"])("with no source it says how to connect one (%s)", async (colorScheme) => {
  const page = await open((await workspace().board()).url, { colorScheme });
  expect(await page.locator(".empty").innerText()).toMatch(/Connect a source[^]*desktop app[^]*gbot[^]*--demo/);
  expect(await violations(page)).toEqual([]);
});

it("holds 500 bots with long names and right-to-left text, in a narrow window", async () => {
  const question = "هل أنشر الإصدار الآن؟";
  const many = Object.fromEntries(Array.from({ length: 498 }, (_, index) => [`Worker ${index}`, answered]));
  const account = accountOf({
    "مساعد الإصدار": [widget(ago(9), question, [])],
    ["W".repeat(300)]: [widget(ago(5), "x".repeat(900), [])],
    ...many,
  });
  const page = await open((await watching(account).board("--now", NOW)).url, { viewport: { width: 360, height: 700 } });
  await expect.poll(() => names(page)).toHaveLength(500);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await page.locator(".card").first().click();
  expect(await page.locator(".cited blockquote").evaluate((quote) => getComputedStyle(quote).direction)).toBe("rtl");
});

describe("hostile text", () => {
  const markup = '</script><img src=x onerror="window.ran=1"><svg onload="window.ran=1"> <!-- ${1} [a](javascript:1)';
  const secret = ["ghp", "Z9y8X7w6V5u4T3s2R1q0P9o8N7m6L5k4J3i2"].join("_");
  const hostile = accountOf({
    "<b onclick=1>Eve</b>\u202e": [person(ago(20), `Use ${secret} \u001b[31m`), approval(ago(9), markup, "ls")],
  });
  Object.assign(hostile.agents[0], { title: markup, avatarShape: '"><script>', avatarColor: "url(//x)" });

  async function expectOnlyText(page) {
    await page.locator(".card").click();
    await page.locator(".detail .person").waitFor();
    expect(await names(page)).toEqual(["<b onclick=1>Eve</b>"]);
    expect(await page.locator(".cited blockquote").innerText()).toBe(`${markup}: ls`);
    expect(await page.locator(".person blockquote").innerText()).toBe("Use [masked]");
    expect(await page.locator("#app img, #app script, [onload], [onclick]").count()).toBe(0);
    expect(await page.evaluate(() => window.ran)).toBeUndefined();
  }

  it("is shown as text on the board", async () => {
    await expectOnlyText(await open((await watching(hostile).board("--now", NOW)).url));
  });

  it("is shown as text in a saved page, which needs nothing else", async () => {
    const space = watching(hostile);
    expect((await space.run("report", "--now", NOW, "--html", "night.html")).code).toBe(0);
    const file = join(space.dir, "night.html");
    expect(readFileSync(file, "utf8")).not.toContain(secret);
    const page = await open(pathToFileURL(file).href, { offline: true });
    await expectOnlyText(page);
    expect(await page.locator("header").innerText()).toContain("Snapshot of shift");
    expect(await violations(page)).toEqual([]);
  });
});

it("report and watch draw a PNG, and watch draws it again on a change", async () => {
  const space = watching(calm);
  if (process.env.FOREMAN_BROWSER) space.env.FOREMAN_BROWSER = process.env.FOREMAN_BROWSER;
  const file = join(space.dir, "board.png");
  expect(await space.run("report", "--now", NOW, "--png", file)).toMatchObject({ code: 0, stderr: `Wrote ${file}\n` });
  const first = readFileSync(file);
  expect([first.toString("latin1", 1, 4), first.readUInt32BE(16)]).toEqual(["PNG", 2880]);

  const { output } = space.start("watch", "--now", NOW, "--png", file);
  await until(() => output.stdout.includes("Ada"));
  space.save(asking);
  expect(await until(() => !readFileSync(file).equals(first))).toBe(true);
});
