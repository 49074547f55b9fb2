/** In characters: about what one bot says and is told in a busy day. */
const KEPT = 2 ** 18;

/** Keeps the latest results, since a bot's messages are put to one reader after another. */
export function remember<T>(compute: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  let size = 0;
  return (text) => {
    let value = known.get(text);
    if (value !== undefined) return value;
    if (size > KEPT) {
      known.clear();
      size = 0;
    }
    known.set(text, (value = compute(text)));
    size += text.length;
    return value;
  };
}
