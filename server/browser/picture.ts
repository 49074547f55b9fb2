import { launchBrowser } from "./launch.ts";

const WIDTH = 1440;
/** Browsers cannot draw a picture much over 16,000 pixels tall. */
const MAX_PIXELS = 16_000;
const SHARP_UP_TO = 100;

/** A self-contained page as a PNG, at its full height if that can be drawn. */
export async function pictureOf(html: string, cards: number): Promise<{ picture: Buffer; isCut: boolean }> {
  const deviceScaleFactor = cards <= SHARP_UP_TO ? 2 : 1;
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage({
      viewport: { width: WIDTH, height: 400 },
      deviceScaleFactor,
      reducedMotion: "reduce",
      offline: true,
    });
    await page.emulateMedia({ media: "print" });
    await page.setContent(html);
    const size = await page.locator("#app").boundingBox();
    const whole = Math.ceil(size?.height ?? 0);
    const height = Math.min(whole, MAX_PIXELS / deviceScaleFactor);
    const picture = await page.screenshot({ fullPage: true, clip: { x: 0, y: 0, width: WIDTH, height } });
    return { picture, isCut: height < whole };
  } finally {
    await browser.close();
  }
}
