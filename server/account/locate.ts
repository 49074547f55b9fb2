import { ForemanError } from "../errors.ts";
import { findProgram } from "../files/program.ts";
import { behindShim } from "../files/shim.ts";

/** How to start a gbot. It comes from the environment or from foreman itself, never from a workspace file. */
export interface GbotProgram {
  file: string;
  args?: string[];
  env?: Record<string, string>;
}

export const INSTALL_GBOT = "Install it with `npm install -g grok-bot-cli`, or name it in FOREMAN_GBOT.";

/** Whether there is a gbot to try. One that is named but missing counts, so that its absence is reported. */
export const hasGbot = (): boolean => Boolean(process.env.FOREMAN_GBOT || findProgram("gbot"));

export function locateGbot(): GbotProgram {
  const named = process.env.FOREMAN_GBOT;
  const file = findProgram(named || "gbot");
  if (file) return behindShim(file);
  if (!named) throw new ForemanError("there is no gbot on PATH", INSTALL_GBOT);
  throw new ForemanError(
    `FOREMAN_GBOT names ${named}, which is not a program that can be run`,
    "Give the path of gbot alone, with no arguments, and make the file executable.",
  );
}
