import { isBatchFile } from "../files/shim.ts";
import type { GbotProgram } from "./locate.ts";

/** What one argument of gbot can hold. */
export interface ArgumentLimits {
  argumentBytes: number;
  /** A Windows `.cmd` shim ends an argument at a line break. */
  lineBreaks: boolean;
}

/** Linux caps one argument at 131,071 bytes, and gbot may need a flag in the same one. Windows caps the whole line. */
export function argumentLimits({ file }: GbotProgram): ArgumentLimits {
  if (process.platform !== "win32") return { argumentBytes: 131_071 - "--description=".length, lineBreaks: true };
  const isShim = isBatchFile(file);
  return { argumentBytes: isShim ? 2000 : 15_000, lineBreaks: !isShim };
}
