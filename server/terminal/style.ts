import { styleText } from "node:util";
import type { State } from "../model/state.ts";

type Format = Parameters<typeof styleText>[0];
type Paint = (text: string) => string;

/** The terminal's own sixteen colours, so that they suit its theme. */
const STATE_FORMATS: Record<State, Format> = {
  waiting: "yellow",
  stopped: "red",
  repeating: "magenta",
  quiet: "blueBright",
  flagged: [],
  unknown: "gray",
  clear: "cyan",
};

export interface Style extends Record<"bold" | "dim" | "warn" | "error" | "added" | "banner", Paint> {
  state: (state: State, text: string) => string;
}

export function createStyle(color: boolean): Style {
  const paint = (format: Format, text: string) =>
    color && text ? styleText(format, text, { validateStream: false }) : text;
  return {
    bold: (text) => paint("bold", text),
    dim: (text) => paint("dim", text),
    warn: (text) => paint("yellow", text),
    error: (text) => paint("red", text),
    added: (text) => paint("green", text),
    banner: (text) => paint(["inverse", "bold"], text),
    state: (state, text) => paint(STATE_FORMATS[state], text),
  };
}

export interface Terminal {
  columns: number;
  color: boolean;
}

const MIN_COLUMNS = 40;
const MAX_COLUMNS = 200;
const PIPE_COLUMNS = 100;

/** How to draw on a stream. As in Node itself, FORCE_COLOR outranks NO_COLOR. */
export function terminalOf(stream: { isTTY?: boolean; columns?: number }, env = process.env): Terminal {
  const columns = stream.columns || Number.parseInt(env.COLUMNS ?? "") || PIPE_COLUMNS;
  const color =
    env.FORCE_COLOR === undefined
      ? stream.isTTY === true && !env.NO_COLOR && env.TERM !== "dumb"
      : !["0", "false"].includes(env.FORCE_COLOR);
  return { columns: Math.min(MAX_COLUMNS, Math.max(MIN_COLUMNS, columns)), color };
}
