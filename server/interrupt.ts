// Ctrl-C ends foreman at once, unless something has asked for time to wind down. A second one always does.
/** One key press can arrive twice: npm passes the signal on, and libraries that tidy up raise it again. */
const ECHO_MS = 500;

const interruption = new AbortController();
let holders = 0;
let first: { code: number; at: number } | undefined;

/** Through `exit`, so that the terminal is restored and children are stopped. */
export function interrupt(code: number): void {
  first ??= { code, at: performance.now() };
  if (holders === 0 || performance.now() - first.at > ECHO_MS) process.exit(code);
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
    if (signal.aborted) await (holders === 0 ? process.exit(first?.code) : new Promise(() => undefined));
  }
}
