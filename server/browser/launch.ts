import { join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { ForemanError } from "../errors.ts";
import { findProgram } from "../files/program.ts";

const NAMES = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "microsoft-edge",
  "brave-browser",
];
const MAC_APPS = ["Google Chrome", "Chromium", "Microsoft Edge", "Brave Browser"];
const WINDOWS_APPS = ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"];
const NAME_ONE = "Install Chrome, Chromium or Edge, or give the path of one in FOREMAN_BROWSER.";

function findBrowser(): string {
  const { FOREMAN_BROWSER: named, PROGRAMFILES, LOCALAPPDATA, "PROGRAMFILES(X86)": x86 } = process.env;
  const installed = [
    ...NAMES,
    ...MAC_APPS.map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`),
    ...[PROGRAMFILES, x86, LOCALAPPDATA].flatMap((folder) =>
      folder ? WINDOWS_APPS.map((app) => join(folder, app)) : [],
    ),
    chromium.executablePath(),
  ];
  const found = (named ? [named] : installed).map((name) => findProgram(name)).find(Boolean);
  if (found) return found;
  throw new ForemanError(
    named ? `FOREMAN_BROWSER names ${named}, which is not a program` : "found no browser to draw the picture with",
    NAME_ONE,
  );
}

/** A headless browser of this machine's, with an empty profile. foreman downloads none. */
export async function launchBrowser(): Promise<Browser> {
  const executablePath = findBrowser();
  try {
    return await chromium.launch({
      executablePath,
      args: ["--disable-quic"],
      handleSIGINT: false,
      handleSIGTERM: false,
    });
  } catch (cause) {
    throw new ForemanError(`${executablePath} did not start: ${String(cause).split("\n")[0]}`, NAME_ONE, { cause });
  }
}
