// Spoils a sound input, so that a reader is reached well past its first check.
import fc from "fast-check";
import { ForemanError } from "../../server/errors.ts";

// oxfmt-ignore
const WORDS = [
  "", " ", "__proto__", "constructor", "toString", "\0", "\ud800", "\uFEFF", "\u2028", "\u00A0", "İ", "ß", "👩‍🎨", "\x1b[2J",
  "../..", "C:\\", "nul", "-", "--help", "@", "@Scout", "$&", "%", "[", "(", "*", "{{", "9999-12-31T23:59:59Z", "2026-02-30T00:00:00Z",
];
// oxfmt-ignore
const MARKS = [
  ...WORDS, ..."\n\r\t\"'`\\/{}]),:;|&<>#!?~=.+0".split(""), "\r\n", "\n  ", "\n- ", "&a ", "*a", "<<: ", "!!", "---\n", "```", "<!--", "/*", "**",
  "[:alpha:]", "[z-a]", "[^", "null", "1e999", "-1", "31", "99999999999999999999",
];
const NUMBERS = [0, -1, 0.5, 1e12, 1e14, 8.7e15, 2 ** 53, 1e308];

const word = fc.constantFrom(...WORDS);
const oddValue = fc.oneof(
  word,
  fc.constantFrom(undefined, null, true, false, [], {}, [null], [[]], { toString: 1 }, ...NUMBERS),
  fc.jsonValue({ maxDepth: 2 }),
);

/** Each place in a value, as its holder and key. */
const placesIn = (holder) =>
  Object.entries(holder).flatMap(([key, item]) => [
    [holder, key],
    ...(item && typeof item === "object" ? placesIn(item) : []),
  ]);

/** `sample` with a few of its values replaced, by odd ones or by others of its own, or put under an odd key. */
function spoiledValue(sample) {
  const change = fc.record({ at: fc.nat(), from: fc.nat(), how: fc.nat(5), value: oddValue, name: word });
  return fc.array(fc.noBias(change), { minLength: 1, maxLength: 6 }).map((changes) => {
    const copy = structuredClone(sample);
    const places = placesIn(copy);
    for (const { at, from, how, value, name } of changes) {
      const [[holder, key], [other, otherKey]] = [at, from].map((index) => places[index % places.length]);
      const [under, put] =
        how === 0 && !Array.isArray(holder) ? [name, holder[key]] : [key, how === 1 ? other[otherKey] : value];
      Object.defineProperty(holder, under, {
        value: structuredClone(put),
        enumerable: true,
        writable: true,
        configurable: true,
      });
    }
    return copy;
  });
}

/** `sample` with marks put in, and stretches cut out or doubled. */
export function spoiledText(sample) {
  const edit = fc.tuple(fc.nat(sample.length), fc.integer({ min: -12, max: 4 }), fc.constantFrom(...MARKS));
  return fc
    .array(fc.noBias(edit), { minLength: 1, maxLength: 4 })
    .map((edits) =>
      edits.reduce(
        (text, [at, cut, mark]) =>
          text.slice(0, at) + mark + text.slice(Math.max(0, at + (cut < -8 ? cut : Math.max(cut, 0)))),
        sample,
      ),
    );
}

/** The text of a file that holds `sample`, spoiled in either way. */
export const spoiledFile = (sample, write = JSON.stringify) =>
  fc.oneof({ weight: 3, arbitrary: spoiledValue(sample).map((value) => write(value)) }, spoiledText(write(sample)));

const { FUZZ_TIMES = 1, FUZZ_SEED } = process.env;

/** Holds that `read` gives a value or a ForemanError. FUZZ_TIMES multiplies the runs, and FUZZ_SEED picks others. */
export function survives(inputs, runs, read) {
  const property = fc.asyncProperty(inputs, async (input) => {
    try {
      await read(input);
    } catch (error) {
      if (!(error instanceof ForemanError)) throw error;
    }
  });
  return fc.assert(property, {
    numRuns: runs * Number(FUZZ_TIMES),
    endOnFailure: true,
    ...(FUZZ_SEED && { seed: Number(FUZZ_SEED) }),
  });
}
