/** The parts that there are, a blank line apart. */
export const paragraphs = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join("\n\n");

/** Every line behind `mark`, so that none can pass for foreman's own or end the quotation. */
export const behind = (mark: string, text: string): string => text.replace(/^/gm, mark);
