import { expect, it } from "vitest";
import { demoAccount } from "../../fixtures/demo/account.ts";
import { useBrowser } from "../support/browser.js";
import { REAL_GBOT, realWorkspace } from "../support/gateway.js";

const open = useBrowser();

it.skipIf(!REAL_GBOT)("the real gbot, on a loopback gateway, feeds the board", async () => {
  const space = await realWorkspace(demoAccount(Date.now()));
  const page = await open((await space.board()).url);

  await page.locator(".card").first().click();
  expect(await page.locator(".card").count()).toBe(13);
  expect(await page.locator(".card").first().innerText()).toMatch(/Schema Keeper[^]*waiting on you/i);
  await page
    .getByText(/schema-keeper\.1\.jsonl:\d+/)
    .first()
    .waitFor();
});
