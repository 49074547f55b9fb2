// Secrets that a program takes by a short flag or by position, where only the program's name gives them away.
import { NAME, VALUE, WORD, always, looksMadeUp, rule } from "./secret-context.ts";

const SAME_COMMAND = String.raw`\b[^\n|;]{0,240}?[ \t]`;
const FLAGS = String.raw`(?: --?[\w-]{1,40}(?:=\S{1,200})?){0,6}`;
const NO_FLAG = "(?!-)";

/** A program, and what stands just before its secret. Case counts: to mysql, -P is the port. */
const AFTER_FLAG: [program: string, flag: string][] = [
  [String.raw`mysql\w{0,8}|mariadb|7za?`, "-p"],
  [String.raw`sshpass|mongo(?:sh|dump|restore|import|export)?|(?:docker|podman|az|oc|cf|registry) login`, "-p ?"],
  ["(?:redis|valkey|keydb)-cli", "(?:-a|AUTH|auth) "],
  [String.raw`sqlcmd|bcp|(?:un)?zip|mosquitto_[ps]ub|ipmitool`, "-P ?"],
  ["ldap(?:search|add|modify|delete|whoami)", "-w ?"],
  ["openssl", "(?:-k |-pass(?:in|out|word)? pass:)"],
  ["keytool|jarsigner", "-(?:src|dest)?(?:store|key)pass "],
  ["smbclient", String.raw`-U ?["']?[^\s%]{1,64}%`],
  ["secrets? (?:set|put|add|create)|put-parameter", "(?:-b ?|--(?:body|value|data)[ =])"],
];

/** What reads a secret from its standard input. */
const READS_SECRET = String.raw`--password-stdin|--with-token|sudo -S|chpasswd|\blogin\b|secrets? (?:set|put|create|versions)`;

/** Every rule below needs one of these. */
export const COMMAND_CUE = new RegExp(
  [
    ...AFTER_FLAG.map(([program]) => program),
    "echo |printf |curl|config(?:ure)? set|git config|(?:vault|bao) login|setx|setenv|unseal|authtoken|htpasswd|from-literal",
  ].join("|"),
);

export const COMMAND_RULES = [
  rule(String.raw`\bcurl${SAME_COMMAND}(?:-u ?|--(?:proxy-)?user[ =])["']?[^\s:"']{0,128}:`, WORD),
  ...AFTER_FLAG.map(([program, flag]) =>
    rule(String.raw`\b(?:${program})${SAME_COMMAND}${flag}${NO_FLAG}`, VALUE, always, "g"),
  ),
  rule(
    String.raw`\b(?:config(?:ure)? set|git config|setx|setenv)${FLAGS} [\w.:/@-]{0,80}?(?:${NAME}|requirepass) +${NO_FLAG}`,
    VALUE,
  ),
  rule(
    String.raw`\b(?:(?:vault|bao) (?:login|operator unseal)|authtoken)${FLAGS} +(?!-|\w{1,20}=\w)`,
    VALUE,
    looksMadeUp,
  ),
  rule(String.raw`\bhtpasswd -[a-zA-Z]{0,4}b[a-zA-Z]{0,4}(?: [^\s|;&]{1,200}){1,2} (?![|;&>])`, VALUE),
  rule(String.raw`\bsecrets? (?:set|put|add)${FLAGS} [\w./-]{1,80}[ =]${NO_FLAG}`, VALUE, looksMadeUp),
  rule(String.raw`--from-literal[ =]["']?[\w.-]{1,80}=`, VALUE, looksMadeUp),
  rule(
    String.raw`\b(?:echo(?: -n)?|printf(?: ["']?%s["']?)?) (?=[^\n|]{1,512}\|[^\n|;]{0,240}?(?:${READS_SECRET}))`,
    VALUE,
  ),
];
