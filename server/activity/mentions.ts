// "@Name" in a group. Names may hold spaces, so the longest known name wins.
import { groupBy } from "../model/collections.ts";
import { nameKey } from "../model/crew.ts";

export interface Mention {
  /** As it was written, without the "@". */
  name: string;
  /** The agents of that name. None for a name that is declared, or opens the message, but is not on the account. */
  ids: string[];
  everyone: boolean;
  /** It stands where one is spoken to, at the head of a sentence or as its last word, and not in passing. */
  addressed: boolean;
  /** The sentence around it, with the mentions at its head left out. */
  sentence: string;
}

export interface Mentions {
  mentions: Mention[];
  /** The message without the mentions that it opens with. */
  body: string;
}

const MAX_MENTIONS = 50;
const SENTENCE_REACH = 400;
const EVERYONE = new Set(["everyone", "all", "here", "channel"]);
const CODE_OR_LINK = /```[^]*?(?:```|$)|`[^`\n]{0,500}`|\bhttps?:\/\/\S+/g;
/** After a letter it is an email address; after a slash, part of a path. */
const AT_SIGN = /(?<![\p{Script=Latin}\p{N}/.@+-])@(?=\S)/gu;
/** What follows a package scope, a domain, or a longer word. Scripts without spaces run on directly. */
const RUNS_ON = /^(?:[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{N}/]|[._-][\p{L}\p{N}])/u;
const HANDLE = /^\p{L}[\p{L}\p{N}_-]{0,60}/u;
const BETWEEN_MENTIONS = /^[\s,&*_+]*(?:\p{L}{1,3} )?$/u;
const SENTENCE_START = /(?:^|[.!?…:;—–]\s|[\n。！？]|\s-\s)[\s*_•>-]*$/u;
const SENTENCE_END = /[.!?](?:\s|$)|[\n。！？]/;
const LEADING_MARKS = /^[\s,:;*_—–-]+/;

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

  return (written) => {
    const mentions: Mention[] = [];
    if (!written.includes("@")) return { mentions, body: written };
    const source = written.normalize("NFC");
    const text = source.replace(CODE_OR_LINK, (found) => "§".repeat(found.length));
    let bodyStart = 0;
    let previousEnd = 0;
    for (const { index } of text.matchAll(AT_SIGN)) {
      if (index < previousEnd) continue;
      const before = text.slice(Math.max(0, index - SENTENCE_REACH), index);
      const opens = index < SENTENCE_REACH && /^[\s*_]*$/.test(before);
      const name = nameAt(text, index + 1, opens);
      if (!name) continue;

      const end = index + 1 + name.length;
      const after = text.slice(end, end + SENTENCE_REACH);
      const rest = after.slice(0, (SENTENCE_END.exec(after)?.index ?? after.length) + 1);
      const last = mentions.at(-1);
      const joinsLast =
        last !== undefined && BETWEEN_MENTIONS.test(text.slice(previousEnd, Math.min(index, previousEnd + 40)));
      const heads = joinsLast
        ? last.addressed
        : SENTENCE_START.test(before.slice(-12)) && (index < 12 || /\S/.test(before));
      const closes = /,\s*$/.test(before.slice(-4)) && !/\p{L}/u.test(rest);
      const lead = heads ? "" : (before.split(SENTENCE_END).at(-1) ?? "") + name;
      const sentence = (lead + rest).replace(LEADING_MARKS, "");
      const addressed = (heads || closes) && !/^['’]s\b/.test(rest);
      if (joinsLast && heads) last.sentence = sentence;
      if (opens || (joinsLast && bodyStart === previousEnd)) bodyStart = end;

      const ids = (known.get(name.toLowerCase()) ?? []).flatMap(({ id }) => id ?? []);
      const everyone = ids.length === 0 && EVERYONE.has(name.toLowerCase());
      mentions.push({ name, ids: [...new Set(ids)], everyone, addressed, sentence });
      previousEnd = end;
      if (mentions.length === MAX_MENTIONS) break;
    }
    return { mentions, body: source.slice(bodyStart).replace(LEADING_MARKS, "") };
  };
}
