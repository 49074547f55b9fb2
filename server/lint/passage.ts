/** Text as a reader gets it, which still knows where each character was written. */
export interface Passage {
  text: string;
  /** The offset in the file of the character at `index`. */
  offsetOf(index: number): number;
}

export const passageAt = (text: string, start = 0): Passage => ({ text, offsetOf: (index) => start + index });

/** As `replace`, for a pattern with no capturing group. What is put in stands where the match began. */
export function rewrite(passage: Passage, pattern: RegExp, replace: (match: string) => string): Passage {
  const origins: number[] = [];
  let from = 0;
  const text = passage.text.replace(pattern, (match: string, at: number) => {
    const replacement = replace(match);
    while (from < at) origins.push(from++);
    for (let n = 0; n < replacement.length; n++) origins.push(at);
    from = at + match.length;
    return replacement;
  });
  return { text, offsetOf: (index) => passage.offsetOf(origins[index] ?? from + index - origins.length) };
}
