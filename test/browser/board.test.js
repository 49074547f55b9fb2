import { expect, it } from "vitest";
import { workspace } from "../support/bin.js";
import { useBrowser } from "../support/browser.js";

const open = useBrowser();

it("a click on a card shows its detections, quotes and transcript path", async () => {
  const page = await open((await workspace().board("--demo")).url);
  const card = page.locator(".card", { hasText: "Docs Writer" });
  await card.click();
  expect(await card.innerText()).toMatch(/stall[^]*On it[^]*docs-writer\.1\.jsonl:\d+/);
});
