import axe from "axe-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchBrowser } from "../../server/browser/launch.ts";

/** Starts one browser for a test file. Gives a way to open pages, on which any console error fails the test. */
export function useBrowser() {
  let browser;
  beforeAll(async () => (browser = await launchBrowser()));
  afterAll(() => browser?.close());

  return async (url, { allow = /^$/, ...options } = {}) => {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
    const errors = [];
    page.setDefaultTimeout(20_000);
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(String(error)));
    onTestFinished(async () => {
      await page.close();
      expect(errors.filter((error) => !allow.test(error))).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}

/** The cards' names, in rank. */
export const names = (page) => page.locator(".card h3").allTextContents();

/** What axe finds with all its rules, and any sideways overflow of the window. */
export async function violations(page) {
  await page.evaluate(axe.source);
  return page.evaluate(async () => {
    const found = (await window.axe.run({ preload: false })).violations;
    const overflow = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
    return [
      ...found.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
      ...overflow,
    ];
  });
}
