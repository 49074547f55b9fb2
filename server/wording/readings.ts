// What the word rules made of each text, for a process that judges the same transcripts again and again.

/** Unset in a command that judges once, which would only pay for the keeping. */
let readings: Map<object, Map<string, unknown>> | undefined;

/** Keeps readings from now on, and drops those kept so far. Call it again now and then: nothing else bounds them. */
export function keepReadings(): void {
  readings = new Map();
}

function slot<K, V>(map: Map<K, unknown>, key: K, make: () => V): V {
  const known = map.get(key);
  if (known !== undefined || map.has(key)) return known as V;
  const value = make();
  map.set(key, value);
  return value;
}

const newMap = () => new Map<string, unknown>();

/** `read()`, which depends on nothing but `rule` and `keys`. One rule always has the same number of keys. */
export function reading<T>(rule: object, keys: [...string[], string], read: () => T): T {
  if (!readings) return read();
  let known = slot(readings, rule, newMap);
  for (const key of keys.slice(0, -1)) known = slot(known, key, newMap);
  return slot(known, keys.at(-1) ?? "", read);
}

export const kept =
  <T>(rule: (text: string) => T) =>
  (text: string): T =>
    reading(rule, [text], () => rule(text));
