// "@Name" in a group. Names may hold spaces, so the longest known name wins.
import { groupBy } from "../model/collections.ts";
import { nameKey } from "../model/crew.ts";
import { isRequest, speaksOf } from "../wording/index.ts";

export interface Mention {
  /** As it was written, without the "@". */
  name: string;
  /** The agents of that name. None for a name that is declared, or opens the message, but is not on the account. */
  ids: string[];
  everyone: boolean;
  /** It stands where one is spoken to, at the head of a sentence or as its last word, and not in passing. */
  addressed: boolean;
  /** It is spoken of, not to: "@Editor did the intro", "Should I send it to @Editor?". */
  subject: boolean;
  /** The sentence around it, without the mentions that it is addressed by. */
  sentence: string;
}

export interface Mentions {
  mentions: Mention[];
  /** The message without the mentions that it is addressed by. */
  body: string;
}

const MAX_MENTIONS = 50;
const EARLY_WORDS = 2;
const SENTENCE_REACH = 400;
const EVERYONE = new Set(["everyone", "all", "here", "channel"]);
const CODE_OR_LINK = /```[^]*?(?:```|$)|`[^`\n]{0,500}`|\bhttps?:\/\/\S+/g;
/** After a letter it is an email address; after a slash, part of a path. */
const AT_SIGN = /(?<![\p{Script=Latin}\p{N}/.@+-])@(?=\S)/gu;
/** What follows a package scope, a domain, or a longer word. Scripts without spaces run on directly. */
const RUNS_ON = /^(?:[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{N}/]|[._-][\p{L}\p{N}])/u;
const HANDLE = /^\p{L}[\p{L}\p{N}_-]{0,60}/u;
const BETWEEN_MENTIONS = /^[\s,&*_+]*(?:(?:and|or|und|oder|et|ou|en|[eoyiи]) )?$/u;
const SENTENCE_START = /(?:^|[.!?…:;—–]\s|[\n。！？]|\s-\s)[\s*_•>-]{0,12}$/u;
const SENTENCE_END = /[.!?](?:\s|$)|[\n。！？]/;
const LEADING_MARKS = /^[\s,:;*_—–-]+/;

/** Mentions side by side, as in "@A and @B", which play one part in their sentence. */
interface Chain {
  names: string[];
  start: number;
  end: number;
}

type Part = Pick<Mention, "addressed" | "subject" | "sentence">;

const opensAt = (text: string, index: number) => index < SENTENCE_REACH && /^[\s*_]*$/.test(text.slice(0, index));

/** `addressedAt` is where the message last spoke to someone. */
function partOf(text: string, { names, start, end }: Chain, addressedAt: number): Part {
  const before = text.slice(Math.max(0, start - SENTENCE_REACH), start);
  const after = text.slice(end, end + SENTENCE_REACH);
  const rest = after.slice(0, (SENTENCE_END.exec(after)?.index ?? after.length) + 1);
  const predicate = rest.replace(LEADING_MARKS, "");
  // A comma or a colon after a name sets it off as the one spoken to.
  const described = /^['’]s\b/.test(rest) || (/^[*_]* +\p{L}/u.test(rest) && speaksOf(predicate));
  const heads = opensAt(text, start) || SENTENCE_START.test(before.slice(-12));
  if (heads && !described) return { addressed: true, subject: false, sentence: predicate };

  const lead = before.split(SENTENCE_END).at(-1) ?? "";
  // To the word rules a mention is one word, however many its name has.
  const handles = names.map((name) => `@${name.replaceAll(" ", "-")}`).join(" ");
  const sentence = (lead + handles + rest).replace(LEADING_MARKS, "");
  if (/,\s*$/.test(lead.slice(-4)) && !/\p{L}/u.test(rest)) return { addressed: true, subject: false, sentence };
  const wordsBefore =
    lead
      .replace(/@\S+/g, "")
      .split(",")
      .at(-1)
      ?.match(/\p{L}+/gu)?.length ?? 0;
  // A question for a bot names it early: "Can @Editor look?". A sentence for another bot names it in a clause of its own.
  const late =
    addressedAt >= start - lead.length
      ? wordsBefore > 0 && !isRequest(predicate)
      : wordsBefore > EARLY_WORDS && /[?？]$/.test(rest);
  return { addressed: false, subject: described || late, sentence };
}

/** Makes a reader of mentions from every known name, each with the id of its agent if it has one. */
export function mentionReader(names: { name: string; id?: string }[]): (text: string) => Mentions {
  const known = groupBy(names, ({ name }) => nameKey(name));
  const lengths = [...new Set([...known.keys(), ...EVERYONE].map((key) => key.length))].toSorted((a, b) => b - a);

  function nameAt(text: string, start: number, opensMessage: boolean): string | undefined {
    const ends = (name: string) =>
      name !== "" && !RUNS_ON.test(text.slice(start + name.length, start + name.length + 2));
    for (const length of lengths) {
      const name = text.slice(start, start + length);
      const key = name.toLowerCase();
      if ((known.has(key) || EVERYONE.has(key)) && ends(name)) return name;
    }
    const handle = opensMessage ? HANDLE.exec(text.slice(start, start + 64))?.[0] : undefined;
    return handle && ends(handle) ? handle : undefined;
  }

  function chainsIn(text: string): Chain[] {
    const chains: Chain[] = [];
    let count = 0;
    for (const { index } of text.matchAll(AT_SIGN)) {
      const last = chains.at(-1);
      const name = index < (last?.end ?? 0) ? undefined : nameAt(text, index + 1, opensAt(text, index));
      if (!name) continue;
      const end = index + 1 + name.length;
      if (last && index - last.end < 40 && BETWEEN_MENTIONS.test(text.slice(last.end, index))) {
        last.names.push(name);
        last.end = end;
      } else chains.push({ names: [name], start: index, end });
      if (++count === MAX_MENTIONS) break;
    }
    return chains;
  }

  return (written) => {
    if (!written.includes("@")) return { mentions: [], body: written };
    const source = written.normalize("NFC");
    const text = source.replace(CODE_OR_LINK, (found) => "§".repeat(found.length));
    const chains = chainsIn(text);
    let addressedAt = -1;
    const mentions = chains.flatMap((chain) => {
      const part = partOf(text, chain, addressedAt);
      if (part.addressed) addressedAt = chain.start;
      return chain.names.map((name): Mention => {
        const ids = [...new Set(known.get(name.toLowerCase())?.flatMap(({ id }) => id ?? []))];
        return { name, ids, everyone: ids.length === 0 && EVERYONE.has(name.toLowerCase()), ...part };
      });
    });
    const [first] = chains;
    const bodyStart = first && opensAt(text, first.start) && mentions[0]?.addressed ? first.end : 0;
    return { mentions, body: source.slice(bodyStart).replace(LEADING_MARKS, "") };
  };
}
