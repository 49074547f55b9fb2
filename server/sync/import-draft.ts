// The text of an imported crew's files. A field that is left out is not managed, so the plan is empty without it. Pure.
import { Document, Scalar, visit } from "yaml";
import { isCurlyQuoted } from "../crews/yaml-file.ts";
import { MIB } from "../files/text.ts";
import { nameKey } from "../model/crew.ts";
import { tidy } from "./difference.ts";
import { type Choice, type Chosen, objectionTo } from "./import-choice.ts";

export interface Draft {
  /** Text by path from the workspace. The crew's own file comes last, as it names the others. */
  files: Map<string, string>;
  skipped: string[];
}

const HEADER = "# Imported from the account. Routines cannot be read from it: add them by hand.\n";
/** Instructions that are longer, or more than one line, get a file of their own. */
const INLINE_LENGTH = 200;

/** The first of `name`, `name-2`, ... that is free. */
export function unused(name: string, isTaken: (candidate: string) => boolean): string {
  for (let count = 1; ; count++) {
    const candidate = count === 1 ? name : `${name}-${count}`;
    if (!isTaken(candidate)) return candidate;
  }
}

const slugOf = (name: string) =>
  nameKey(name)
    .match(/[a-z0-9]+/g)
    ?.join("-") ?? "bot";

function yamlOf(value: object): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_, node) {
      if (isCurlyQuoted(String(node.value))) node.type = Scalar.QUOTE_DOUBLE;
    },
  });
  return document.toString({ lineWidth: 0 });
}

export function draftCrew(crew: string, choice: Choice): Draft {
  const files = new Map<string, string>();
  const skipped: string[] = [];

  function instructionsOf(name: string, text: string | undefined): object {
    if (text === undefined || (text.length <= INLINE_LENGTH && !text.includes("\n"))) return { instructions: text };
    const stem = unused(slugOf(name), (candidate) => files.has(`crews/${crew}/${candidate}.md`));
    files.set(`crews/${crew}/${stem}.md`, `${text}\n`);
    return { instructions_file: `${crew}/${stem}.md` };
  }

  function botOf({ name, agent: { profile } }: Chosen): object {
    function kept(what: string, value: string | undefined, object: (text: string) => string | undefined) {
      const text = tidy(value ?? "");
      const objection = text && (Buffer.byteLength(text) < MIB ? object(text) : "a file holds at most 1 MiB");
      if (objection) skipped.push(`The ${what} of "${name}": ${objection}.`);
      return text && !objection ? text : undefined;
    }
    const title = kept("title", profile.title, (text) => objectionTo("title", text));
    const shape = kept("avatar shape", profile.avatarShape, (text) => objectionTo("avatar", { shape: text }));
    const color = kept("avatar colour", profile.avatarColor, (text) => objectionTo("avatar", { color: text }));
    const instructions = kept("instructions", profile.instructions, (text) => objectionTo("instructions", text));
    const avatar = (shape ?? color) ? { shape, color } : undefined;
    const { notify, hidden } = profile;
    return { name, title, avatar, notify, hidden, ...instructionsOf(name, instructions) };
  }

  const bots = choice.bots.map(botOf);
  const groups = choice.groups.map(({ name, members }) => ({ name, members }));
  const yaml = yamlOf({ version: 1, name: crew, bots, groups });
  return { files: files.set(`crews/${crew}.yaml`, HEADER + yaml), skipped };
}
