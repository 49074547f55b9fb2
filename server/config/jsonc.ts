import { createScanner, getNodeValue, parseTree, printParseErrorCode } from "jsonc-parser";
import type { Node, ParseError } from "jsonc-parser";
import { type Fault, quote } from "../files/problems.ts";

const MAX_DEPTH = 32;
/** The largest spec.json that foreman writes has fewer. */
const MAX_TOKENS = 8_000_000;

export interface Mark {
  offset: number;
  message: string;
}

export interface Jsonc {
  /** Undefined when the text is not JSON. */
  value: unknown;
  marks: Mark[];
  mark(fault: Fault): Mark;
}

const BACKSLASH = "A backslash in text has to be doubled. In a path, / works too.";
const SYNTAX: Record<string, string> = {
  CloseBraceExpected: "A closing } is missing.",
  CloseBracketExpected: "A closing ] is missing.",
  ColonExpected: "A colon is missing after the key.",
  CommaExpected: "A comma is missing before this.",
  EndOfFileExpected: "Something follows the closing }. Move it inside, or remove it.",
  InvalidEscapeCharacter: BACKSLASH,
  InvalidSymbol: 'This is not JSON. Put keys and text in straight double quotes ("), and start comments with //.',
  InvalidUnicode: BACKSLASH,
  PropertyNameExpected: "A key in double quotes belongs here.",
  UnexpectedEndOfComment: "This comment needs its closing */.",
  UnexpectedEndOfString: "This text needs its closing quote.",
  ValueExpected: "A value belongs here.",
};

/** A copy from a web page or a chat brings these along. They look like spaces, or like nothing. */
const ODD_BLANKS = /[\u00A0\u2000-\u200B\u202F\u3000\uFEFF]/g;

/** Outside of strings they become plain spaces, one for one, so that every offset holds. */
function withPlainBlanks(text: string): string {
  if (text.search(ODD_BLANKS) === -1) return text;
  const scanner = createScanner(text, true);
  let [result, from] = ["", 0];
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const [start, end] = [scanner.getTokenOffset(), scanner.getPosition()];
    const token = text.slice(start, end);
    if (token.startsWith('"') || token.search(ODD_BLANKS) === -1) continue;
    result += text.slice(from, start) + token.replace(ODD_BLANKS, " ");
    from = end;
  }
  return result + text.slice(from);
}

/** The parser recurses, and keeps a node for each value, so both are measured before it runs. */
function pastLimit(text: string): Mark | undefined {
  const scanner = createScanner(text, true);
  const closers: string[] = [];
  for (let count = 1; scanner.getPosition() < text.length; count++) {
    scanner.scan();
    const offset = scanner.getTokenOffset();
    const char = text[offset];
    if (char === "{" || char === "[") closers.push(char === "{" ? "}" : "]");
    else if (char === closers.at(-1)) closers.pop();
    if (closers.length > MAX_DEPTH) return { offset, message: `Nested deeper than ${MAX_DEPTH} levels. Flatten it.` };
    if (count > MAX_TOKENS)
      return {
        offset,
        message: `The file is over the limit of ${MAX_TOKENS} JSON tokens. Check that it is the right one.`,
      };
  }
  return undefined;
}

function repeatedKeys(node: Node): Mark[] {
  const seen = new Set<string>();
  return (node.children ?? []).flatMap((child) => {
    const marks = repeatedKeys(child);
    if (child.type !== "property") return marks;
    const key = String(child.children?.[0]?.value);
    if (seen.has(key)) marks.push({ offset: child.offset, message: `${quote(key)} is set twice. Keep one.` });
    seen.add(key);
    return marks;
  });
}

/** Of a repeated key, the last: that is the one whose value was checked. */
function childOf(node: Node | undefined, step: PropertyKey): Node | undefined {
  if (typeof step === "number") return node?.children?.[step];
  return node?.children?.findLast((property) => property.children?.[0]?.value === step)?.children?.[1];
}

/** One slip sets off several errors, so a line keeps its first. */
function syntaxMarks(text: string, errors: ParseError[]): Mark[] {
  return errors
    .filter(({ offset }, i) => i === 0 || /[\r\n]/.test(text.slice(errors[i - 1]?.offset, offset)))
    .map(({ offset, error }) => ({
      offset,
      message: SYNTAX[printParseErrorCode(error)] ?? "This is not a JSON value. Check how it is written.",
    }));
}

/** Reads JSON with comments and trailing commas. A file with no value in it is an empty object. */
export function parseJsonc(written: string): Jsonc {
  const text = withPlainBlanks(written);
  const past = pastLimit(text);
  const errors: ParseError[] = [];
  const tree = past ? undefined : parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const mark = ({ path, onKey, message }: Fault): Mark => {
    // What is missing is marked on whatever should hold it.
    const node = path.reduce<Node | undefined>((holder, step) => childOf(holder, step) ?? holder, tree);
    return { offset: (onKey ? node?.parent : node)?.offset ?? 0, message };
  };
  if (past) return { value: undefined, marks: [past], mark };
  if (errors.length > 0) return { value: undefined, marks: syntaxMarks(text, errors), mark };
  return tree ? { value: getNodeValue(tree), marks: repeatedKeys(tree), mark } : { value: {}, marks: [], mark };
}
