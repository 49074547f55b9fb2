import { expect, it, onTestFinished } from "vitest";
import { demoAccount } from "../../fixtures/demo/account.ts";
import { workspace } from "../support/bin.js";
import { useBrowser } from "../support/browser.js";
import { startGateway } from "../support/gateway.js";

const open = useBrowser();
const { FOREMAN_REAL_GBOT } = process.env;

it.skipIf(!FOREMAN_REAL_GBOT)("the real gbot, on a loopback gateway, feeds the board", async () => {
  const gateway = await startGateway(demoAccount(Date.now()));
  onTestFinished(gateway.close);
  const space = workspace();
  Object.assign(space.env, {
    FOREMAN_GBOT: FOREMAN_REAL_GBOT,
    GROK_BOT_GATEWAY_URL: gateway.url,
    GROK_BOT_GATEWAY_TOKEN: "x",
  });
  const page = await open((await space.board()).url);

  await page.locator(".card").first().click();
  expect(await page.locator(".card").count()).toBe(13);
  expect(await page.locator(".card").first().innerText()).toMatch(/Schema Keeper[^]*waiting on you/i);
  await page
    .getByText(/schema-keeper\.1\.jsonl:\d+/)
    .first()
    .waitFor();
});
