const FENCE = /^\s*(?:[-*+] +)?(`{3,}(?![^`]*`)|~{3,})(.*)/;

/** The lines with each HTML comment blanked, and whether each is in a code fence. */
export function* linesOf(markdown: string): Generator<{ text: string; isCode: boolean }> {
  let fence: string | undefined;
  let inComment = false;
  for (const line of markdown.replace(/^\uFEFF/, "").split(/\r\n?|\n/)) {
    const [, marks, rest = ""] = (inComment ? null : FENCE.exec(line)) ?? [];
    if (fence ?? marks) {
      fence = fence && marks?.startsWith(fence) && !rest.trim() ? undefined : (fence ?? marks);
      yield { text: line, isCode: true };
      continue;
    }
    // As in Markdown, only a comment that opens its line runs on past it.
    const text: string = (inComment ? `<!--${line}` : line).replace(/(`[^`]*`)|<!--(?:(?!<!--).)*?-->/g, "$1");
    inComment = /^\s*<!--/.test(text) && !text.includes("-->");
    yield { text: /^\s*<!--/.test(text) ? "" : text, isCode: false };
  }
}
