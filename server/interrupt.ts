// Ctrl-C ends foreman at once, unless something has asked for time to wind down. A second one always does.
const interruption = new AbortController();
let holders = 0;
let exitCode = 0;

/** Through `exit`, so that the terminal is restored and children are stopped. */
export function interrupt(code: number): void {
  if (holders === 0 || interruption.signal.aborted) process.exit(code);
  exitCode = code;
  interruption.abort();
}

const hangUp = () => interrupt(129);

/** Keeps an interrupted foreman alive until `work` has ended. Nothing that follows it runs then. */
export async function windingDown<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const { signal } = interruption;
  if (holders++ === 0) process.on("SIGHUP", hangUp);
  try {
    return await work(signal);
  } finally {
    if (--holders === 0) process.off("SIGHUP", hangUp);
    if (signal.aborted) await (holders === 0 ? process.exit(exitCode) : new Promise(() => undefined));
  }
}
