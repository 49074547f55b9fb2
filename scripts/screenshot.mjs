// Draws the README's pictures, light and dark, from the frozen fixture shift.
import { join } from "node:path";
import { ROOT, importSource } from "./support/import-source.mjs";
import { stageFrozenShift } from "./support/stage.mjs";

const { launchBrowser } = await importSource("server/browser/launch.ts");
const url = await (await stageFrozenShift()).serve(0);
const browser = await launchBrowser();
for (const colorScheme of ["light", "dark"]) {
  const page = await browser.newPage({ viewport: { width: 1600, height: 1040 }, deviceScaleFactor: 1.5, colorScheme });
  await page.goto(url);
  await page.locator(".card").first().waitFor();
  await page.screenshot({ path: join(ROOT, "docs", `board-${colorScheme}.png`) });
}
await browser.close();
process.exit();
