/** commander quotes a word that it does not know, and that may be a secret. Only a flag's name, or a short plain word, is kept. */
export function withoutTyped(text: string): string {
  return text.replace(/(unknown (?:option|command)) '(.*)'/s, (_, what: string, typed: string) => {
    const flag = /^(?:--[a-z-]{1,20}(?==|$)|-?[a-z]{1,10}$)/.exec(typed)?.[0];
    if (flag) return `${what} '${flag}'`;
    const hint = /^-\S*\s/.test(typed)
      ? '\nIf it is a text that starts with "-", put the flags first, then --, then the rest.'
      : "";
    return `${what} (not shown, in case it is a secret)${hint}`;
  });
}
