// The values of a YAML file, from the lexer alone: it reads broken and deeply nested files too, and keeps every place.
import { CST, Lexer } from "yaml";
import { type Passage, passageAt, rewrite } from "./passage.ts";

export interface YamlValue extends Passage {
  /** The key that it is the value of, if any. */
  key?: string;
  /** Where it is written, quotes included. */
  range: [number, number];
}

/** One line break between two lines of text, which YAML folds into a space. */
const FOLD = /(?<=\S)[ \t]{0,200}\n[ \t]*(?=\S)/g;
const ESCAPE = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|\n[ \t]*|[^])/;
const ESCAPE_OR_FOLD = new RegExp(`${ESCAPE.source}|${FOLD.source}`, "g");

const unescaped = (escape: string): string =>
  CST.resolveAsScalar({ type: "double-quoted-scalar", offset: 0, indent: 0, source: `"${escape}"` }, true, () => {})
    .value;

function decode(type: string, source: string, offset: number, literal: boolean): Passage {
  const fold = (passage: Passage) => rewrite(passage, FOLD, () => " ");
  if (type === "scalar") return literal ? passageAt(source, offset) : fold(passageAt(source, offset));
  const inside = passageAt(source.slice(1, -1), offset + 1);
  if (type === "single-quoted-scalar") return fold(rewrite(inside, /''/g, () => "'"));
  return rewrite(inside, ESCAPE_OR_FOLD, (match) => (match.startsWith("\\") ? unescaped(match) : " "));
}

/** Every scalar, keys too, in the order of the text, whose lines end in LF. A literal block keeps its indentation. */
export function yamlValuesOf(text: string): YamlValue[] {
  const values: YamlValue[] = [];
  let key: string | undefined;
  let [offset, announced, literal] = [0, false, false];
  for (const source of new Lexer().lex(text)) {
    const type = announced ? "scalar" : CST.tokenType(source);
    // The lexer announces a plain or block scalar, a document and an error with a character that is not in the text.
    const isSignal: boolean = !announced && (type === "scalar" || type === "doc-mode" || type === "flow-error-end");
    announced = isSignal && type === "scalar";
    if (isSignal) continue;
    if (type === "block-scalar-header") literal = source.startsWith("|");
    else if (type === "map-value-ind") key = values.at(-1)?.text;
    else if (type?.endsWith("scalar")) {
      values.push({ ...decode(type, source, offset, literal), key, range: [offset, offset + source.length] });
      [key, literal] = [undefined, false];
    }
    offset += source.length;
  }
  return values;
}
