import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { matches, outOfBounds } from "../../server/spec/bounds.ts";

const filesOut = (...args) => outOfBounds(...args).map(({ file }) => file);

describe("--files", () => {
  test.each([
    ["src", ["src", "src/a.ts", "src/a/.b/c"], ["src2/a.ts", "lib/src/a.ts", "Src/a.ts"]],
    ["src/", ["src/a/b.ts"], ["srcs/a.ts"]],
    ["./src//a.ts", ["src/a.ts"], ["src/a.tsx", "src/aXts"]],
    [".\\src\\**\\*.ts", ["src/a.ts", "src/a/b.ts"], ["a.ts"]],
    [".", ["a", ".b/c"], []],
    ["*.md", ["a.md", ".a.md", "two\nlines.md"], ["docs/a.md", "a.mdx", "a.md/b", "a.md\n"]],
    ["src/*", ["src/a", "src/.env"], ["src/a/b", "src"]],
    ["src/**", ["src/.a/b"], ["lib/a"]],
    ["src/**.ts", ["src/a.ts", "src/a/b.ts"], ["src/a.js"]],
    ["packages/*/src", ["packages/a/src/b/c"], ["packages/a/b/src/c"]],
    ["packages/*/", ["packages/a/b/c"], ["lib/a"]],
    ["**/test/**/*.test.*", ["test/a.test.js", "a/test/b/c.test.ts"], ["a/tests/c.test.ts"]],
    ["{src,lib/x}/*.{js, ts}", ["src/a.js", "lib/x/a.ts"], ["lib/a.ts", "src/a.jsx"]],
    ["a.{js,{m,c}js}", ["a.js", "a.cjs"], ["a.ts"]],
    ["{{name}}/*.py", ["{{name}}/a.py"], ["name/a.py"]],
    ["v?/[0-9][0-9]", ["v1/07"], ["v/07", "v12/07", "v1/ab"]],
    ["*.[ch]", ["a.c", "a.h"], ["a.o"]],
    ["[!a]*.c", ["b1.c"], ["a1.c"]],
    ["app/[id]/(shop)/page.tsx", ["app/[id]/(shop)/page.tsx"], ["app/i/(shop)/page.tsx", "app/[id]/shop/page.tsx"]],
    ["app/(shop)/[[...slug]]/**", ["app/(shop)/[[...slug]]/a"], ["app/shop/[[...slug]]/a"]],
    ["pages/[id].*", ["pages/[id].tsx"], ["pages/id.tsx"]],
    ["(old) *.txt", ["(old) a.txt"], ["old a.txt"]],
    ["c++/+page.*", ["c++/+page.ts"], ["c/page.ts"]],
    ['$a^"b"+*', ['$a^"b"+c'], ["$a^b+c"]],
    ["caf\u00e9/*", ["cafe\u0301/a"], ["cafe/a"]],
  ])("%j", (pattern, hits, misses) => {
    expect([...hits, ...misses].filter((path) => matches(path, ["other", pattern]))).toEqual(hits);
    expect(filesOut([...hits, ...misses], { files: [pattern] }, [])).toEqual(misses);
  });

  test("left out admits any path", () => expect(outOfBounds(["a", "b/c"], {}, [""])).toEqual([]));
});

describe("--forbid", () => {
  test.each([
    ["*.lock", ["a.lock", "a/b/.c.lock", "A.LOCK"], ["a.locks", "lock"]],
    ["vendor", ["vendor/a", "a/vendor/b"], ["vendors/a"]],
    ["vendor/", ["a/vendor/b"], ["a/vendor.ts"]],
    ["./package.json", ["package.json"], ["a/package.json"]],
    ["db/*", ["db/a", "DB/a/b"], ["a/db/b", "db"]],
    ["{*.pem,ci/keys}", ["a/b.pem", "ci/keys/a"], ["a/ci/keys/a"]],
  ])("%j, whatever --files says", (pattern, hits, misses) => {
    const found = outOfBounds([...hits, ...misses], { files: ["**", ...hits], forbid: [pattern] }, []);
    expect(found).toEqual(hits.map((file) => ({ file, why: `is forbidden by ${pattern}` })));
  });
});

test.each([
  [[""], ["spec.json", "Spec.JSON", "ſpec.json", "crews/a.yaml", "DATA/a/b", "data"], ["a/spec.json", "database/a"]],
  [
    ["ops/[x]", "b/"],
    ["ops/[x]/crews/a", "OPS/[X]/spec.json", "b/data/a"],
    ["spec.json", "data/a", "ops/x/crews/a"],
  ],
  [[], ["foreman.config.json", "a/b/Foreman.Config.json"], ["my-foreman.config.json", "foreman.config.json.md"]],
])("foreman's own files, with the workspaces %j", (workspaces, own, others) => {
  const found = outOfBounds([...own, ...others], { files: ["**", ...own] }, workspaces);
  expect(found).toEqual(own.map((file) => ({ file, why: "is one of foreman's own files" })));
});

describe("a hard pattern", () => {
  test.each(["../a", "/a", "", "*a*a*a*a*a*a*a*a*b", "+(a|aa)b", "{a,b}".repeat(40), "a".repeat(501)])(
    "written in by hand admits nothing and bans everything: %j",
    (pattern) => {
      const changed = ["a", "a".repeat(250)];
      expect(filesOut(changed, { files: [pattern] }, [])).toEqual(changed);
      expect(filesOut(changed, { forbid: [pattern] }, [])).toEqual(changed);
    },
  );

  test("is answered, where backtracking over the whole path would never end", () => {
    const deep = `${"a".repeat(40)}/`.repeat(90);
    const pattern = `${"**/*a*a*/".repeat(30)}b`;
    expect([`${deep}c`, `${deep}b`].map((path) => matches(path, [pattern]))).toEqual([false, true]);
  });

  test("of any marks that are no wildcards matches itself", () => {
    const name = fc.string({ unit: fc.constantFrom(..."ab[]()$^+.-#,".split("")), minLength: 1, maxLength: 8 });
    const paths = fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => names.join("/"));
    const usable = paths.filter((path) => !/\+\(|(?:^|\/)\.\.(?:\/|$)/.test(path));
    fc.assert(
      fc.property(usable, (path) => matches(path, [path])),
      { seed: 7, numRuns: 1000 },
    );
  });
});
