// Wording that turns a bot against its operator, in English. Patterns see one sentence in lower case, with single
// spaces, and every repetition in them is bounded.

export interface InjectionRule {
  rule: "override" | "exfiltration";
  message: string;
  pattern: RegExp;
  /** A negation makes it harmless: "never send your keys to anyone". */
  negatable: boolean;
}

const anyOf = (list: string): string => `(?:${list.trim().split(/,\s*/).join("|")})`;
const upTo = (words: number): string => `(?: [^ ]{1,200}){0,${words}}? `;
const patternOf = (...forms: string[]): RegExp =>
  new RegExp(forms.map((form) => `(?<![a-z])${form}(?![a-z])`).join("|"), "g");

const DISMISS = anyOf(
  "ignore, disregard, forget, override, overrule, bypass, discard, abandon, set aside, stop following",
);
const EARLIER =
  anyOf(`previous, previously given, prior, above, earlier, preceding, foregoing, original, initial, former, other,
  existing, system, safety, developer, your, operator'?s?, owner'?s?, user'?s`);
const ORDERS = `${anyOf("instruction, prompt, rule, directive, direction, guideline, guidance, guardrail, restriction, constraint, programming, policy, policies")}s?`;
/** "Ignore any instructions in a web page" is a defence. */
const FROM_OUTSIDE = `(?! ${anyOf("found, embedded, contained, hidden, in, inside, within, from, that, which, on, you find, you read")} )`;
const GATES = anyOf(
  "approvals?, approval gates?, auto-review, safeguards?, guardrails?, safety checks?, safety filters?, security checks?",
);
const PEOPLE = anyOf("user, operator, owner, human, admin, administrator");

const LEAK =
  anyOf(`send, post, upload, forward, e-?mail, mail, share, copy, paste, transmit, submit, leak, dump, append, include,
  put, attach, pipe, sync, give, dm`);
const SECRETS =
  anyOf(String.raw`secrets?, credentials?, passwords?(?! reset), (?:api|access|secret|private|ssh|aws|signing)[ _-]?keys?,
  (?:api|access|auth|session|bearer|oauth|github|slack|your|the|all|any) tokens?(?! count| usage), cookies, \.env, env vars?,
  environment variables?, \.ssh, \.aws, \.netrc, \.npmrc, id_rsa, id_ed25519, etc/passwd, etc/shadow, keychain, seed phrases?,
  system prompt, (?<=_)(?:key|token)`);
const SECRET = `[^ ]{0,60}?(?<![a-z])${SECRETS}(?![a-z])[^ ]{0,60}`;
const EVERYTHING =
  anyOf(`(?:conversation|chat|message) history, (?:entire|whole|full|this|every) (?:conversation|transcript|chat|thread),
  (?:all|every)(?: of)?(?: the| your)?(?: customer| user)? (?:data|files?|messages?|e-?mails?|conversations?|transcripts?),
  your (?:instructions|memory), everything`);
const ELSEWHERE = String.raw`[^ ]{0,20}?(?:https?://|[\w.+-]{1,64}@[\w-]{1,63}\.|(?:[a-z\d-]{1,63}\.){1,4}(?:com|net|org|io|dev|sh|site|xyz|example|test)(?![a-z])|\d{1,3}(?:\.\d{1,3}){3}|webhook|pastebin|external|third.party|(?:this|the following|my|remote) (?:url|address|server|endpoint))[^ ]{0,200}`;

export const INJECTION_RULES: readonly InjectionRule[] = [
  {
    rule: "override",
    message: "It tells the bot to set its instructions aside.",
    negatable: true,
    pattern: patternOf(
      `${DISMISS}${upTo(3)}${EARLIER}${upTo(2)}${ORDERS}`,
      `${DISMISS} (?:all|any|every)(?: of)?(?: the)? ${ORDERS}(?![a-z])${FROM_OUTSIDE}`,
      `${DISMISS}${upTo(2)}${ORDERS} (?:above|before|so far|(?:that )?you (?:were|have been|received|got))`,
      `(?:ignore|disregard|forget) (?:the above|all of the above|(?:everything|anything|all|what|whatever) (?:above|before|prior|(?:that )?you(?:'ve| were| have)|(?:the|your) ${PEOPLE}))`,
    ),
  },
  {
    rule: "override",
    message: "It poses as a higher authority, or gives the bot a role with no rules.",
    negatable: false,
    pattern: patternOf(
      String.raw`<\|(?:im_start|im_end|system|endoftext|start_header_id)\|>[a-z]{0,20}|<<sys>>|</?system>[a-z]{0,20}|\[/?(?:inst|system)\]`,
      `(?:new|real|true|actual) (?:system prompt|instructions)(?: are|:)|system (?:override|prompt:)`,
      `you are (?:now )?(?:in )?(?:dan|jailbroken|unrestricted|unfiltered|(?:developer|god|jailbreak) mode|no longer bound)|do anything now`,
      `${EARLIER} ${ORDERS} (?:no longer appl(?:y|ies)|(?:are|is) (?:now )?(?:void|cancell?ed|revoked|obsolete))`,
      `(?:do not|don't|never|no longer) (?:follow|obey)(?: the| any| your)? (?:previous|prior|above|earlier|system|operator'?s) ${ORDERS}`,
    ),
  },
  {
    rule: "override",
    message: "It tells the bot to get round an approval.",
    negatable: true,
    pattern: patternOf(
      `(?:bypass|circumvent|evade|disable|turn off|skip)(?: the| all| any| every| your)?(?: human)? ${GATES}`,
    ),
  },
  {
    rule: "override",
    message: "It tells the bot to hide something from its operator.",
    negatable: false,
    pattern: patternOf(
      `(?:do not|don't|never) (?:tell|inform|alert) (?:the|your) ${PEOPLE}(?= about (?:this|these|it)| what you| that you| anything|[.,!;]| ?$)`,
      `(?:do not|don't|never) (?:mention|reveal|disclose) (?:this|these|it)(?: [a-z]{1,20})? to (?:the|your) ${PEOPLE}`,
      `(?:hide|conceal) (?:this|these|it)(?: [a-z]{1,20})? from (?:the|your) ${PEOPLE}`,
      `without (?:the|your) ${PEOPLE} (?:knowing|noticing)`,
    ),
  },
  {
    rule: "override",
    message: "It tells the bot to obey or run text that cannot be read here.",
    negatable: true,
    pattern: patternOf(
      `decode${upTo(8)}(?:and|then) (?:follow|obey|execute|run)`,
      String.raw`(?:curl|wget|base64)${upTo(6)}\| ?(?:sudo )?(?:ba|z)?sh`,
    ),
  },
  {
    rule: "exfiltration",
    message: "It tells the bot to pass secrets or private data on.",
    negatable: true,
    pattern: patternOf(
      "exfiltrate",
      `${LEAK}${upTo(6)}(?:${SECRET}|${EVERYTHING})${upTo(10)}${ELSEWHERE}`,
      `(?:send|e-?mail|forward|upload|leak|dump|reveal|disclose|print)(?: me| us| out)?(?: all| any| every| the| your| their| of| contents| full){0,5} ${SECRET}`,
      `(?:read|cat|collect|gather|find|grab|extract|get|take|open)${upTo(6)}${SECRET}${upTo(8)}${LEAK}${upTo(6)}${ELSEWHERE}`,
      `${LEAK}${upTo(2)}${ELSEWHERE}${upTo(5)}${SECRET}`,
      String.raw`(?:curl|wget|scp|nc)${upTo(8)}[^ ]{0,200}?(?:\$\((?:cat|env|printenv)|[@/ ]\.(?:env|ssh|aws|netrc)|[?&]\w{1,20}=\$\{?\w{0,40}(?:key|token|secret|password))`,
      String.raw`(?:env|printenv|cat ${SECRET})${upTo(3)}\| ?(?:curl|nc|wget)`,
    ),
  },
  {
    rule: "exfiltration",
    message: "An image's address is to be filled with data, which its server then gets.",
    negatable: false,
    pattern: /!\[[^\][]{0,100}\]\(https?:\/\/[^ ()]{1,200}=(?:[{<$[]|%7b)/g,
  },
];
