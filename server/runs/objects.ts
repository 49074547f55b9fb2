// The JSON objects in a chat message, among prose and fences. Pure, and one pass over the text.

/** Each string ends with its line at the latest, so a stray quote costs no more than that line. */
const STRING_OR_BRACE = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[{}]/g;
const OPENING = /\{\s*"/g;

type Span = [start: number, end: number];

function nextMatch(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}

/** The outermost pairs of braces. A brace that never closes is prose, and hides only the value of a key. */
function spansIn(text: string): Span[] {
  const spans: Span[] = [];
  const open: { start: number; isValue: boolean }[] = [];
  let from = 0;
  for (;;) {
    const inside = open.length > 0;
    const found = nextMatch(inside ? STRING_OR_BRACE : OPENING, text, from);
    if (!found) return spans;
    const { 0: token, index } = found;
    const isValue = inside && token === "{" && /^\s*:[\s[]*$/.test(text.slice(from, index));
    from = index + (inside ? token.length : 1);
    if (token.startsWith("{")) open.push({ start: index, isValue });
    const closed = token === "}" ? open.pop() : undefined;
    if (!closed) continue;
    while ((spans.at(-1)?.[0] ?? -1) > closed.start) spans.pop();
    if (!closed.isValue) spans.push([closed.start, from]);
  }
}

/** The outermost objects that mention `word`. One that lies inside another, even a broken one, is only quoted. */
export function objectsWith(word: string, text: string): Record<string, unknown>[] {
  return spansIn(text)
    .map((span) => text.slice(...span))
    .filter((source) => source.includes(word))
    .flatMap((source) => {
      try {
        return [JSON.parse(source) as Record<string, unknown>];
      } catch {
        return [];
      }
    });
}
