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
