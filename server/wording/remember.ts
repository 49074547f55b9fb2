const KEPT = 8;

/** Keeps the last few results, since one message is put to several readers in a row. */
export function remember<T>(compute: (text: string) => T): (text: string) => T {
  const recent: { text: string; value: T }[] = [];
  let next = 0;
  return (text) => {
    const known = recent.find((entry) => entry.text === text);
    if (known) return known.value;
    const value = compute(text);
    recent[next] = { text, value };
    next = (next + 1) % KEPT;
    return value;
  };
}
