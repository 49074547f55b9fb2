import { Composer, type CST, type Document, Lexer, Parser, Scalar, visit, type YAMLError } from "yaml";
import { isAlias, isMap, isNode, isScalar } from "yaml";
import type * as z from "zod";
import { type Fault, type Path, positionsIn, quote, validate } from "../files/problems.ts";
import type { Position, Problem } from "../model/crew.ts";
import { nodeAt } from "./yaml-path.ts";

const MAX_DEPTH = 32;
const MAX_TOKENS = 200_000;
const MAX_ALIASES = 500;
const MAX_VALUES = 100_000;
const SWITCH_WORDS = new Map(Object.entries({ yes: true, on: true, no: false, off: false }));

export interface YamlFile {
  /** Undefined when the text could not be read as YAML. It may not fit the schema. */
  value: unknown;
  problems: Problem[];
  /** Where the value at `path` is, or else the nearest one that holds it. */
  locate(path: Path): Position;
}

type Note = (offset: number, message: string, severity?: Problem["severity"]) => void;

const startOf = (node: unknown): number => (isNode(node) ? (node.range?.[0] ?? 0) : 0);

/** Feeds the parser by hand, so that a file past a limit is refused before anything recurses into it. */
function tokensOf(text: string, note: Note): CST.Token[] | undefined {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  let count = 0;
  for (const lexeme of new Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    const deep = parser.stack.length > MAX_DEPTH;
    if (deep || ++count > MAX_TOKENS) {
      const limit = deep ? `${MAX_DEPTH} levels of nesting` : `${MAX_TOKENS} YAML tokens`;
      note(parser.offset, `The file is over the limit of ${limit}. Check that it is the right file, or split it.`);
      return undefined;
    }
  }
  return [...tokens, ...parser.end()];
}

function syntaxMessage({ code, message, pos }: YAMLError, text: string): string {
  const first = text[pos[0]];
  if (first === "@") return 'YAML lets no value start with @. Put it in quotes, as in "@daily".';
  if (code === "BLOCK_AS_IMPLICIT_KEY") {
    return 'This reads as a key within a value. Put text that holds ": " in quotes, and line up the keys below it.';
  }
  return `This is not valid YAML: ${quote(message)}. Check the indentation, and put text with punctuation in quotes.`;
}

/** Spaces that look right and are not. They put off the parser for lines afterwards, so they explain its errors best. */
function strayBlanks(text: string, note: Note): void {
  for (const match of text.matchAll(/^ *\t(?=[ \t]*\S)/gm)) {
    note(match.index + match[0].length - 1, "YAML cannot be indented with tabs. Use spaces.");
  }
  for (const match of text.matchAll(/(?:^ *-?|:)\u00A0/gm)) {
    note(
      match.index + match[0].length - 1,
      "This is a no-break space, which YAML reads as a letter. Type a plain one.",
    );
  }
}

/** An editor's smart quotes around a whole value. YAML would keep them as part of it. */
export const isCurlyQuoted = (text: string): boolean => /^(?:[“„][^“”]*[”“]|[‘‚][^‘’]*[’‘])$/.test(text);

/** Notes what YAML allows or words badly, and a person hardly meant. */
function inspect(document: Document, text: string, note: Note): void {
  const anchors = new Set<string>();
  let aliases = 0;
  visit(document, (_, node) => {
    if (isNode(node) && !isAlias(node) && node.anchor) anchors.add(node.anchor);
    if (isAlias(node) && !anchors.has(node.source)) {
      note(startOf(node), 'YAML reads a value that starts with * as an alias. Put it in quotes, as in "*/5 * * * *".');
    } else if (isAlias(node) && ++aliases === MAX_ALIASES + 1) {
      note(startOf(node), `The file is over the limit of ${MAX_ALIASES} aliases. Write the values out.`);
    } else if (isMap(node)) {
      // The library's own check for repeated keys takes quadratic time.
      const seen = new Set<unknown>();
      for (const { key } of node.items) {
        if (!isScalar(key)) note(startOf(key ?? node), "A key has to be a word. Put text with brackets in quotes.");
        else if (seen.has(key.value))
          note(startOf(key), `${quote(key.source ?? "")} is set twice. Keep one, or start the next item with "- ".`);
        else seen.add(key.value);
      }
    } else if (isScalar(node) && node.type === Scalar.PLAIN && typeof node.value === "string" && node.range) {
      const [start, end] = node.range;
      if (isCurlyQuoted(node.value))
        note(start, 'YAML reads curly quotes as letters. Type straight ones (") in their place, or around them.');
      if (/^ #[^\s#]/.test(text.slice(end, end + 3))) {
        note(
          end + 1,
          "YAML drops the rest of this line as a comment. Put the text in quotes, or a space after #.",
          "warning",
        );
      }
    }
  });
}

/** Where text is wanted, `007` is the text as written; where a switch is wanted, so are on, off, yes and no. */
function retype(document: Document, { path, expected }: Fault): boolean {
  const { node, exact } = nodeAt(document, path);
  if (!exact || !isScalar(node) || node.value === null || node.source === undefined) return false;
  const asSwitch = expected === "boolean" ? SWITCH_WORDS.get(node.source.toLowerCase()) : undefined;
  const value = expected === "string" ? node.source : asSwitch;
  if (value !== undefined) node.value = value;
  return value !== undefined;
}

function compose(text: string, note: Note): Document | undefined {
  const tokens = tokensOf(text, note);
  if (!tokens) return undefined;
  const composer = new Composer({
    schema: "core",
    merge: true,
    uniqueKeys: false,
    resolveKnownTags: false,
    logLevel: "error",
  });
  const documents = [...composer.compose(tokens, true, text.length)];
  const [document, second] = documents.filter(
    ({ contents }) => contents && !(isScalar(contents) && contents.value === null),
  );
  if (second) note(second.range[0], "A second YAML document starts here. Give each its own file.");
  const errors = documents.flatMap((each) => [...each.errors, ...each.warnings]);
  if (errors.length > 0) strayBlanks(text, note);
  if (document) inspect(document, text, note);
  else note(0, "The file declares nothing. Fill it in, or remove it.");
  for (const error of errors) note(error.pos[0], syntaxMessage(error, text));
  return document;
}

/** The library bounds how often an alias is used, but not how much it stands for. Throws on a cycle too. */
function expand(document: Document): unknown {
  const value: unknown = document.toJS({ maxAliasCount: MAX_ALIASES });
  const all = [value];
  for (const each of all) {
    if (typeof each === "object" && each !== null) for (const child of Object.values(each)) all.push(child);
    if (all.length > MAX_VALUES) throw new RangeError("Too many values");
  }
  return value;
}

/** Reads one YAML document, whose lines end in LF, and checks it against `schema`. Bad content never throws. */
export function parseYamlFile(file: string, text: string, schema: z.ZodType): YamlFile {
  const at = positionsIn(file, text);
  const problems: Problem[] = [];
  const note: Note = (offset, message, severity = "error") => problems.push({ ...at(offset), severity, message });
  const document = compose(text, note);
  const locate = (path: Path) => at(document ? startOf(nodeAt(document, path).node) : 0);
  if (!document || problems.some(({ severity }) => severity === "error")) {
    // One slip sets off several errors, so a line keeps its first.
    return { value: undefined, problems: [...new Map(problems.toReversed().map((p) => [p.line, p])).values()], locate };
  }

  const read = () => {
    const value = expand(document);
    return { value, faults: validate(schema, value).faults };
  };
  try {
    let { value, faults } = read();
    if (faults.filter((fault) => retype(document, fault)).length > 0) ({ value, faults } = read());
    for (const { path, onKey, message } of faults) note(startOf(nodeAt(document, path, onKey).node), message);
    return { value, problems, locate };
  } catch {
    note(0, "The file's aliases expand too far, or << merges something other than keys. Write the values out.");
    return { value: undefined, problems, locate };
  }
}
