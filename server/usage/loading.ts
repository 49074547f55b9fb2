import type { Command } from "commander";

/** A command takes the flags, its own and the shared ones, then its arguments, and gives its exit code. */
type Run = (flags: never, ...args: never[]) => Promise<number>;

/** An action whose code loads only when it runs. */
export function loading(load: () => Promise<{ run: Run }>) {
  return async function (this: Command): Promise<void> {
    const { run } = await load();
    process.exitCode = await run(this.optsWithGlobals() as never, ...(this.processedArgs as never[]));
  };
}
