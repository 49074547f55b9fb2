import { blocks, fixtureBanner, type Pen, penOf } from "../terminal/parts.ts";
import { terminalOf } from "../terminal/style.ts";
import { plainDeep } from "../text/plain.ts";
import { type Flags, print } from "./context.ts";

/** Prints a result that holds a stranger's text. */
export function printResult<T extends object>(
  flags: Flags,
  result: T,
  render: (result: T, pen: Pen) => string[][],
): void {
  const pen = penOf(terminalOf(process.stdout));
  print(flags, plainDeep({ version: 1, fixture: flags.demo === true, ...result }), (shown) =>
    blocks(fixtureBanner(shown.fixture, pen), ...render(shown, pen)),
  );
}
