// Characters that a model reads and a person does not see.

export const INVISIBLE_RUN = /(?:(?![\t\n\r])[\p{Default_Ignorable_Code_Point}\p{Cc}\ufff9-\ufffb]){1,1000}/gu;

const RIGHT_TO_LEFT = /(?=\p{L})[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;
const NEARBY = 80;

/** Honest uses: what the run is, and what has to stand right before and right after it. */
const USES: { run: RegExp; before: RegExp; after?: RegExp }[] = [
  {
    run: /^\ufe0f?\u200d$/,
    before: /[\p{Extended_Pictographic}\p{Emoji_Modifier}]$/u,
    after: /^\p{Extended_Pictographic}/u,
  },
  { run: /^[\ufe0e\ufe0f]$/, before: /\p{Extended_Pictographic}$/u },
  { run: /^\ufe0f$/, before: /[\d#*]$/, after: /^\u20e3/ },
  // The flags of England, Scotland and Wales.
  { run: /^\u{e0067}\u{e0062}[\u{e0061}-\u{e007a}]{3}\u{e007f}$/u, before: /\u{1f3f4}$/u },
  { run: /^\p{Variation_Selector}$/u, before: /[\p{sc=Han}\p{sc=Mongolian}]$/u },
  // Joiners shape Persian and the scripts of India.
  { run: /^[\u200c\u200d]$/, before: /(?![\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Common}])[\p{L}\p{M}]$/u },
  // These scripts write no space between words.
  { run: /^\u200b$/, before: /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]$/u },
];

/** Marks, embeddings and isolates. The two overrides, which reorder any text, are not among them. */
const DIRECTION = /^[\u061c\u200e\u200f\u202a-\u202c\u2066-\u2069]{1,3}$/;

function isHonest(text: string, run: string, index: number): boolean {
  const before = text.slice(Math.max(0, index - NEARBY), index);
  const after = text.slice(index + run.length, index + run.length + NEARBY);
  if (DIRECTION.test(run)) return RIGHT_TO_LEFT.test(before + after);
  return USES.some((use) => use.run.test(run) && use.before.test(before.slice(-2)) && (use.after?.test(after) ?? true));
}

/** Each run of hidden characters, with the code point of its first. */
export function findInvisible(text: string): { index: number; code: string }[] {
  return [...text.matchAll(INVISIBLE_RUN)]
    .filter(({ 0: run, index }) => !isHonest(text, run, index))
    .map(({ 0: run, index }) => ({
      index,
      code: `U+${run.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`,
    }));
}
