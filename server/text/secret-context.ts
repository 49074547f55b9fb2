// Secrets that only their surroundings give away: a header, a name, a flag or a sentence.

export const MASK = "[masked]";

const PASSWORD = "pass(?:word|wd|phrase|code)";
const KEY_KIND = "(?:api|access|secret|private|signing|encryption|master|license|account|auth|client|subscription)";
const NOUN = `(?:${PASSWORD}|secret|token|credentials?|${KEY_KIND}[_ -]?key|secret_key_base|(?:_|db)(?:pass|pwd|auth|pat))`;
export const NAME = `${NOUN}(?:[_-]?(?:value|string|text))?`;

const SECRET_NAME = new RegExp(`(?:${NAME}|passwords|secrets|api_?keys|authorization|cookies?|^pwd|^otp)$`, "i");
const CURSOR_NAME = /(?:page|next|continuation|sync|cursor|cancellation|max|per|eos|bos|pad)[_-]?token$/i;

/** Whether a field of this name holds a secret. Its last word decides: `secretRequest` is a request. */
export const namesSecret = (name: string): boolean => SECRET_NAME.test(name) && !CURSOR_NAME.test(name.slice(-24));

const SECRET_WORDS = new RegExp(
  String.raw`${NOUN}|\b(?:keys?|pin|otp|[2m]fa|cv[cv]|code|card number|login|(?:seed|recovery) phrase)\b`,
  "i",
);

/** Whether the answer to a question in these words may be a secret. */
export const asksForSecret = (prompt: string): boolean => SECRET_WORDS.test(prompt);

/** Stands for a secret, or says where one is kept, without being one. */
const STAND_IN = new RegExp(
  [
    /^(?:\$(?:env:)?[a-z_]\w*$|\$[{(]|%\w+%$|<[a-z]|\{\{|\{\w*$|\{\w+\}|x{3,}$|[*.•…_[(|>=-]*$)/,
    /^(?:true|false|null|nil|none|undefined|yes|no|\[?redacted\]?|your[_-][a-z_-]*)$/,
    /^(?:process\.env|import\.meta|os\.environ|secrets\.|env[.:]|(?:op|vault|file|keychain):\/)/,
    /^(?:[a-z_.]+[([](?:$|[a-z_]+$)|(?:~|\.\.?|\/(?:home|users|etc|run|var|tmp|opt|root|mnt|srv|usr|workspace))\/)/,
  ]
    .map((part) => part.source)
    .join("|"),
  "i",
);

/** What people write after "password:" when they are not giving one. */
const REMARK =
  /^(?:[a-z]+(?:ed|ing)|string|str|text|number|(?:in)?valid|(?:in)?correct|wrong|unknown|optional|empty|hidden|(?:un|re)?set|sent|same|ok|done|n\/a|tbd|todo)$/i;

const isGiven = (value: string): boolean => !value.includes(MASK) && !STAND_IN.test(value);

const DATE_OR_PLACE = /^(?:https?:\/\/|\d{4}-\d\d-\d\d|\d+-[a-z]+$)|\.(?:json|ya?ml|toml|txt|env|pem|md)$/;

/** Unlike a word, a date, a place or a name in code: letters with digits or symbols, a long number, or jumbled case. */
export function looksMadeUp(value: string): boolean {
  if (value.length < 6 || DATE_OR_PLACE.test(value)) return false;
  return /[\d!@#$%^&*+]/.test(value) || /(?:[a-z][A-Z]{2}.{0,8}){2}/.test(value);
}

/** What a rule saw: the text before the value, whether the value is in quotes, and the text around the match. */
interface Sighting {
  lead: string;
  quoted: boolean;
  before: string;
  after: string;
}

/** Quoted, also inside a JSON string or with no closing quote; or bare, up to a space or the next `name=` of a list. */
export const VALUE = [
  /"[^"\\\n]*(?:\\.[^"\\\n]*){0,64}|\\"[^"\\\n]*|'[^'\n]*|`[^`\n]*|“[^“”\n]*/.source,
  /[^\s"'`\\,;&]+(?:(?:[,;&](?![\w-]{1,40}[=:])|\\(?![nr"]))[^\s"'`\\,;&]*){0,64}/.source,
].join("|");

const OPENING_QUOTE = /^(?:\\?"|['`“])/;

/** Punctuation that closes the sentence or the bracket is not part of a bare value. */
function withoutClosers(value: string): string {
  let end = value.length;
  while (end > 0 && ".,;:)]}>*".includes(value.charAt(end - 1))) end--;
  return value.slice(0, end);
}

export const always: (value: string, seen: Sighting) => boolean = () => true;

/** Masks the value that follows `lead`, if `isSecret` agrees. Neither pattern may hold a capturing group. */
export function rule(lead: string, value: string, isSecret = always, flags = "gi") {
  const pattern = new RegExp(`(${lead})(${value})`, flags);
  return (text: string): string =>
    text.replace(pattern, (match, kept: string, raw: string, at: number) => {
      const quote = OPENING_QUOTE.exec(raw)?.[0] ?? "";
      const secret = quote ? raw.slice(quote.length) : withoutClosers(raw);
      const end = at + match.length;
      const before = text.slice(Math.max(0, at - 24), at);
      const seen = { lead: kept, quoted: quote !== "", before, after: text.slice(end, end + 2) };
      if (raw.includes(MASK) || !isGiven(secret) || !isSecret(secret, seen)) return match;
      return kept + quote + MASK + raw.slice(quote.length + secret.length);
    });
}

/** `NAME=x` and `name: "x"` give a value. `name: x` may be prose, so x has to look the part, or be a lone password. */
function isAssigned(value: string, { lead, quoted, before, after }: Sighting): boolean {
  if (/^token/i.test(lead) && CURSOR_NAME.test(`${before}token`)) return false;
  // In `echo "Password: " && read x`, the quote closes a string.
  if (quoted) return !/^(?:,? |\);?$)/.test(value);
  if (/\w=$/.test(lead) || looksMadeUp(value)) return true;
  return /^_?pass/i.test(lead) && /^(?:\r?\n|$)/.test(after) && !REMARK.test(value) && !/^\w+\.\w/.test(value);
}

const GAP = "[ \\t]{0,16}";
const IS = String.raw`(?:\\?["']|\*\*|\x60)?\]?${GAP}(?::=|=>|[:=：])(?:\*\*)?${GAP}`;
const QUOTE = String.raw`(?:\\?["'])?`;
export const WORD = /[^\s"'`\\]+/.source;
const SCHEME = "(?:bearer|basic|token|bot|apikey|key|negotiate)";
const WHOSE = String.raw` (?:for|of|to|on)(?: [\w@.'-]{1,40}){1,3}?`;
const STATED = "(?:is now|is|was|(?:(?:is|was) )?(?:set|changed|reset) to)";

export const CONTEXT_RULES = [
  rule(`authorization${IS}${QUOTE}${SCHEME} +`, WORD, (value) => !/^(?:tokens?|auth\w*|header|is)$/i.test(value)),
  rule(`authorization${IS}${QUOTE}(?!${SCHEME} )`, WORD, looksMadeUp),
  rule(String.raw`\bbearer +`, WORD, (value) => value.length >= 12 && looksMadeUp(value)),
  rule(`cookie${IS}${QUOTE}`, /[\w.-]{1,64}=[^\s"'`\\;]*(?:; ?[\w.-]{1,64}=[^\s"'`\\;]*){0,128}/.source),
  rule(String.raw`:\/\/[^\s:/?#"'<>[]{0,128}:`, String.raw`[^\s/?"'<>]{1,512}(?=@[\w[])`),
  rule(String.raw`:\/\/`, String.raw`[\w-]{24,512}(?=@\w)`, looksMadeUp),
  rule(
    String.raw`[?&](?:[\w-]{0,32}?${NAME}|pass|pwd|auth|jwt|sig|(?:x-\w{1,8}-)?signature|session_?id)=`,
    /[^\s"'`\\&#]+/.source,
    (_, { lead }) => !CURSOR_NAME.test(lead.slice(0, -1)),
  ),
  rule("[?&](?:key|code)=", /[\w%.~+/=-]+/.source, (value) => value.length >= 16 && looksMadeUp(value)),
  rule(`${NAME}${IS}`, VALUE, isAssigned),
  rule(String.raw`\b(?:pwd|pass)=(?!/)`, VALUE, looksMadeUp),
  rule(`_key${IS}`, VALUE, (value, { lead }) => lead.startsWith("_KEY") && value.length >= 16 && looksMadeUp(value)),
  rule(
    String.raw`--(?!no-|ask-)[\w-]{0,32}?(?:${NAME}|pass) +(?!-)`,
    VALUE,
    (value) => !/^(?:flag|option|argument|and|or|to|is|for|with|in|on|if|instead)$/.test(value),
  ),
  rule(
    String.raw`\b${NOUN}(?:${WHOSE}:|(?:${WHOSE})? ${STATED}:?) +`,
    VALUE,
    (value, { quoted }) => looksMadeUp(value) || (quoted && !REMARK.test(value) && !/^[A-Z_]+$/.test(value)),
  ),
  rule(String.raw`\b${PASSWORD} (?:to )?(?=\S{0,64}\d)`, VALUE, (value) => /[a-z]/i.test(value) && looksMadeUp(value)),
];
