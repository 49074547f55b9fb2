// Seeded text for the generated logs: what people ask, what agents say, and what tools give back.

const NOUNS =
  "cart order invoice session router cache parser schema webhook queue price locale token report user".split(" ");
const VERBS = "load parse render merge retry validate format resolve update flush".split(" ");
const REQUESTS = [
  "Why does the @ test fail on CI but not here?",
  "Add a way to ~ the @ without touching the @ code, and cover it with tests.",
  "can you ~ the @ in `src/@/~.ts`? it's been flaky since #",
  "Bitte prüfe, warum @ bei größeren Bestellungen so langsam ist.",
  "@ の処理を見直して、テストも追加してください。",
  "yes, go ahead",
];
const REMARKS = [
  "Let me look at how the @ is built.",
  "Now I'll ~ the @ and run the tests again.",
  "The failure comes from `~@()` on line #, which never sees the @.",
  "That didn’t help — the @ is still stale. Checking the @ next.",
];
const FINDINGS = [
  "The @ was read before `~@()` had finished, so # of the # requests saw an old value.",
  "- `src/@/~.ts:#` now waits for the @ → no more duplicates",
  "- ✅ # tests pass, and the @ suite takes # ms",
  "**Cause:** the @ key left out the @, so two of them shared one entry.",
  "I left the @ as it is, since https://docs.example/@?v=# says that callers depend on its order.",
  "```ts\nconst @ = await ~(@, { retries: # });\n```",
];
const CLOSINGS = ["", "", "", "Let me know if you want more.", "Should I ~ the @ as well, or keep it for later?"];
const CODE = [
  'import { ~ } from "../@/~.js";',
  "export async function ~(@, options = {}) {",
  "  const @ = await ~(@.id, { limit: # });",
  '  if (!@) throw new Error(`no @ for "${@.id}"`);',
  "\treturn @.items.filter((item) => /^\\d+$/.test(item.@)).length + #;",
  "  // The @ may be missing while the @ is still open.",
  "}",
  "",
];
const OUTPUT = [
  "src/@/~.ts:#:  const @ = ~(@);",
  " PASS  test/@/~.test.ts (# ms)",
  "    at ~ (/srv/app/node_modules/@/lib/~.js:#:#)",
  "-rw-r--r--  1 dev staff  # Mar  3 10:12 @.json",
];
const COLOURED = [...OUTPUT, " \u001B[32m✓\u001B[39m ~ › keeps the @ \u001B[2m(# ms)\u001B[22m"];
const COMMANDS = [
  "npm test -- test/@/~.test.ts",
  "git diff --stat HEAD^ -- src/@",
  'rg -n "~" src/@ | head -#',
  "cd packages/@ && npx tsc --noEmit 2>&1 | tail -#",
  'curl -s "http://localhost:3000/api/@?id=#" | jq .@',
];

export function writer(seed) {
  let state = (seed * 2_654_435_761) % 2_147_483_647;
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const below = (limit) => Math.floor(random() * limit);
  const pick = (list) => list[below(list.length)];
  const fill = (list) =>
    pick(list).replace(/[@~#]/g, (mark) => (mark === "#" ? below(900) : pick(mark === "@" ? NOUNS : VERBS)));
  /** Log-normal, as sizes are: most are near the median, and a few are many times it. */
  const around = (median, spread = 1) =>
    Math.ceil(median * Math.exp(spread * 2 * (random() + random() + random() - 1.5)));
  const lines = (list, count) => Array.from({ length: count }, () => fill(list)).join("\n");
  const bytes = (length) => Buffer.from(Uint8Array.from({ length }, () => below(256)));
  return {
    random,
    below,
    pick,
    around,
    base64: (length) => bytes(length).toString("base64"),
    id: (prefix) => prefix + bytes(18).toString("base64url"),
    uuid: () =>
      bytes(16)
        .toString("hex")
        .replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-"),
    noun: () => pick(NOUNS),
    file: () => fill(["src/@/~.ts"]),
    request: () => fill(REQUESTS) + (random() < 0.1 ? `\n\n${lines(OUTPUT, around(15))}` : ""),
    remark: () => fill(REMARKS),
    thought: () => lines([...REMARKS, ...FINDINGS], around(4)),
    answer: () => `${lines(FINDINGS, around(7, 0.7))}\n\n${fill(CLOSINGS)}`.trim(),
    command: () => fill(COMMANDS),
    code: (count) => lines(CODE, count),
    output: (count) => lines(random() < 0.3 ? COLOURED : OUTPUT, count),
  };
}
