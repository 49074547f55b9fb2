interface Attempt<T> {
  key: string | undefined;
  outcome: Promise<T>;
  endedAt?: number;
}

/** Runs `work`, then gives its outcome again, good or bad, until `holdMs` has passed since it ended or `key` changes. */
export function held<T>(work: () => Promise<T>, holdMs: () => number): (key?: string) => Promise<T> {
  let last: Attempt<T> | undefined;
  const isOver = (endedAt: number | undefined) => endedAt !== undefined && Math.abs(Date.now() - endedAt) >= holdMs();
  return (key) => {
    if (last && last.key === key && !isOver(last.endedAt)) return last.outcome;
    const attempt: Attempt<T> = { key, outcome: work().finally(() => (attempt.endedAt = Date.now())) };
    last = attempt;
    return attempt.outcome;
  };
}
