import { type Pen, blocks, fixtureBanner, penOf } from "../terminal/parts.ts";
import { terminalOf } from "../terminal/style.ts";
import { plainDeep } from "../text/plain.ts";
import { type Flags, print } from "./context.ts";

/** Prints a result, masked, and labelled if it comes from the demo. `render` gives blocks of lines. */
export function tell<T extends object>(
  flags: Flags,
  result: T,
  render: (result: T, pen: Pen) => string[][],
  exitCode = 0,
): number {
  const fixture = flags.demo ?? false;
  const pen = penOf(terminalOf(process.stdout));
  print(flags, plainDeep({ ...result, fixture }), (shown) =>
    blocks(fixtureBanner(fixture, pen), ...render(shown, pen)),
  );
  return exitCode;
}

/** How a suggested command begins, so that it acts on the same workspace when it is pasted. */
export const invocationOf = ({ demo }: Flags): string => (demo ? "foreman --demo" : "foreman");
