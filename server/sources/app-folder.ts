import { homedir } from "node:os";
import { join } from "node:path";

export const SLICES_FOLDER = "sand-client-persistence";

/** Where the Grok Bot desktop app keeps its files on this system. */
export function defaultAppFolder(): string {
  const { APPDATA, XDG_CONFIG_HOME } = process.env;
  if (process.platform === "darwin") return join(homedir(), "Library", "Application Support", "Grok Bot");
  if (process.platform === "win32") return join(APPDATA || join(homedir(), "AppData", "Roaming"), "Grok Bot");
  return join(XDG_CONFIG_HOME || join(homedir(), ".config"), "Grok Bot");
}
