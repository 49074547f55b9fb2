import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sha256 } from "../../server/files/names.ts";
import { checkChain } from "../../server/ledger/chain.ts";
import { START, seal } from "../../server/ledger/row.ts";

function ledgerOf(names) {
  let head = START;
  const lines = names.map((name) => {
    const sealed = seal({ type: "adopted", name }, head, "2027-01-01T00:00:00.000Z");
    head = sealed.head;
    return sealed.line;
  });
  return { lines, head };
}

const textOf = (lines) => lines.map((line) => `${line}\n`).join("");
const brokenRow = (lines, head) => checkChain(textOf(lines), head).broken?.row;

function rehashed(line, change) {
  const { hash: _, ...row } = JSON.parse(line);
  const body = JSON.stringify({ ...row, ...change }).slice(0, -1);
  return `${body},"hash":"${sha256(body)}"}`;
}

const name = fc.oneof(fc.string({ unit: "binary", maxLength: 8 }), fc.constantFrom("\ufffd", '","hash":"', "a\u2028b"));
const ledgers = fc.array(name, { minLength: 1, maxLength: 7 }).map(ledgerOf);
/** Runs `check` with a ledger and two indexes into it. */
const forAnyRow = (check, ...more) =>
  fc.assert(
    fc.property(ledgers, fc.nat(), fc.nat(), ...more, ({ lines, head }, a, b, ...rest) => {
      check({ lines, head, index: a % lines.length, other: b % lines.length }, ...rest);
    }),
    { numRuns: 300 },
  );

test("a ledger that nobody touched holds", () => {
  forAnyRow(({ lines, head }) => {
    expect(checkChain(textOf(lines), head)).toMatchObject({ lines, torn: undefined, broken: undefined });
  });
});

describe("finds, at the right row,", () => {
  test("any changed, added or dropped byte", () => {
    const bytes = fc.oneof(fc.integer({ min: 0, max: 255 }), fc.constantFrom(0, 10, 0xf0));
    forAnyRow(
      ({ lines, head, index }, place, byte, [dropped, added]) => {
        const line = [...Buffer.from(lines[index])];
        const edited = Buffer.from(line.toSpliced(place % line.length, dropped, ...(added ? [byte] : []))).toString();
        fc.pre(dropped + added === 2 ? byte !== line[place % line.length] : edited !== `\n${lines[index]}`);
        expect(brokenRow(lines.with(index, edited), head)).toBe(index + 1);
      },
      fc.nat(),
      bytes,
      fc.constantFrom([1, 1], [1, 0], [0, 1]),
    );
  });

  test("a damaged byte that decodes as the character it was part of", () => {
    const { lines, head } = ledgerOf(["\ufffd"]);
    const bytes = Buffer.from(lines[0]);
    bytes[bytes.indexOf('"name":"') + 8] = 0xf0;
    expect(brokenRow([bytes.toString()], head)).toBe(1);
  });

  test("a line end that was overwritten", () => {
    forAnyRow(({ lines, head, index }) => {
      const text = lines.map((line, at) => line + (at === index ? "x" : "\n")).join("");
      expect(checkChain(text, head)).toMatchObject({ torn: undefined, broken: { row: index + 1 } });
    });
  });

  test.for([{ name: "a forged name" }, { at: "2020" }, { prev: "f".repeat(64) }, { seq: 99 }, { version: 2 }])(
    "a row hashed again with %o",
    (change) => {
      forAnyRow(({ lines, head, index }) => {
        expect(brokenRow(lines.with(index, rehashed(lines[index], change)), head)).toBe(index + 1);
      });
    },
  );

  test("a removal", () => {
    forAnyRow(({ lines, head, index }) => expect(brokenRow(lines.toSpliced(index, 1), head)).toBe(index + 1));
  });

  test("a swap", () => {
    forAnyRow(({ lines, head, index, other }) => {
      fc.pre(index !== other);
      const { broken } = checkChain(textOf(lines.with(index, lines[other]).with(other, lines[index])), head);
      expect(broken).toEqual({ row: Math.min(index, other) + 1, reason: expect.stringContaining("moved") });
    });
  });

  test("a copy, wherever it is put", () => {
    forAnyRow(({ lines, head, index, other }) => {
      const place = other === index ? index + 1 : other;
      expect(brokenRow(lines.toSpliced(place, 0, lines[index]), head)).toBe(place + 1);
    });
  });

  test("a tail cut at any byte, which is no crash", () => {
    forAnyRow(({ lines, head, index }, place) => {
      const text = textOf(lines.slice(0, index)) + lines[index].slice(0, place % lines[index].length);
      const reason = expect.stringContaining(text ? "the tail was cut" : "every row is gone");
      expect(checkChain(text, head)).toMatchObject({ torn: undefined, broken: { row: index + 1, reason } });
    }, fc.nat());
  });

  test("a whole line of other text at the end", () => {
    const { lines, head } = ledgerOf(["Ada"]);
    expect(checkChain(`${textOf(lines)}hello\n`, head)).toMatchObject({ torn: undefined, broken: { row: 2 } });
  });
});

test("any unended line past the head that is no row is torn", () => {
  const { lines, head } = ledgerOf(["Ada"]);
  for (const torn of [lines[0].slice(0, 60), '{"seq":99,"type":"eff', "hello"])
    expect(checkChain(textOf(lines) + torn, head)).toMatchObject({ lines, torn, broken: undefined });
});

test("a last row torn at any byte is a crash, with or without zeros after it", () => {
  const { head } = ledgerOf(["Ada"]);
  const { lines } = ledgerOf(["Ada", "Zoë 🦊"]);
  const last = Buffer.from(lines[1]);
  for (let length = 1; length < last.length; length++) {
    for (const zeros of ["", "\0\0\0"]) {
      const { rows, torn, broken } = checkChain(`${lines[0]}\n${last.subarray(0, length).toString()}${zeros}`, head);
      expect([rows.length, Boolean(torn), broken]).toEqual([1, true, undefined]);
    }
  }
});
