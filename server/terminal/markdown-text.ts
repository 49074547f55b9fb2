// Backslashes stop formatting, but hosts still link addresses, mentions and issue numbers in escaped text. They leave
// code spans alone, so whatever is not an ordinary word goes into one.

/** Letters of any script, or a figure such as "12", "03:10" or "5m", with a sentence's punctuation around it. */
const ORDINARY =
  /^["'(]{0,2}(?:[A-Za-z\P{ASCII}][A-Za-z\P{ASCII}'-]*|\d{1,4}(?:[:,.-]\d{1,3}){0,2}[a-z%]?)["').,;:!?]{0,3}$/u;

/** Would be taken for a commit, or at the start of a line for a list's number. */
const HEX = /\b[a-f]{7}/i;
const LIST_NUMBER = /^\d+[.)]$/;

/** A code span that nothing in `text` can close. */
export function code(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = "`".repeat(longest + 1);
  const space = longest ? " " : "";
  return fence + space + text.replace(/[\r\n]/g, " ") + space + fence;
}

/** Text on one line that Markdown shows as it is: it cannot format, link, embed or mention. Not for a table's cell. */
export function literal(text: string): string {
  const runs: { ordinary: boolean; words: string[] }[] = [];
  for (const word of text.match(/\S+/g) ?? []) {
    const last = runs.at(-1);
    const ordinary = ORDINARY.test(word) && !HEX.test(word) && (last !== undefined || !LIST_NUMBER.test(word));
    if (last?.ordinary === ordinary) last.words.push(word);
    else runs.push({ ordinary, words: [word] });
  }
  return runs.map(({ ordinary, words }) => (ordinary ? words.join(" ") : code(words.join(" ")))).join(" ");
}
