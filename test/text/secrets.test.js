import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { maskDeep, maskSecrets } from "../../server/text/secrets.ts";

const body = (length) => "aB3dE6gH9jK2mN5pQ8".repeat(20).slice(0, length);
const pem = (edge) => `-----${edge} RSA PRIVATE ${"KEY"}-----`;

const TOKENS = [
  ...[
    ["ghp_", 36],
    ["github_pat_", 82],
    ["glpat-", 20],
    ["xoxb-1234567890-", 24],
    ["xapp-1-", 40],
    ["sk-", 48],
    ["sk-proj-", 90],
    ["sk-ant-api03-", 95],
    ["sk_live_", 24],
    ["xai-", 80],
    ["whsec_", 32],
    ["AIza", 35],
    ["ya29.", 60],
    ["npm_", 36],
    ["pypi-AgEI", 70],
    ["hf_", 34],
    [`SG.${body(22)}.`, 43],
    ["123456789:AA", 33],
    [`eyJ${body(17)}.eyJ${body(30)}.`, 43],
  ].map(([prefix, length]) => prefix + body(length)),
  `AKIA${body(16).toUpperCase()}`,
  [pem("BEGIN"), body(64), body(7), pem("END")].join("\n"),
  [pem("BEGIN"), body(64), body(7), pem("END")].join("\\n"),
  [pem("BEGIN"), body(64), body(30)].join("\n"),
];

/** The secret stands where the § is. */
const CONTEXTS = [
  ["Authorization: Bearer §", body(20)],
  ['-H "authorization: Basic §" next', `${body(14)}==`],
  ['{"Authorization": "§"}', body(20)],
  ["Cookie: §\nHost: a", "sid=abc; theme=dark"],
  ["X-Api-Key: §", body(12)],
  ["postgres://app:§@db:5432/main", "p@ssw0rd"],
  ["redis://:§@cache", "swordfish"],
  ["https://a.example/x?page=2&access_token=§&sort=up", "abc"],
  ["https://a.example/x?sig=§#top", body(30)],
  ["https://hooks.slack.com/services/§", `T01234567/B01234567/${body(24)}`],
  ["https://discord.com/api/webhooks/§", `123456789012345678/${body(68)}`],
  ["https://api.telegram.org/bot§/getMe", `123456789:AA${body(33)}`],
  ["bot_§", ["ghp", body(36)].join("_")],
  ["fix/leak-§", ["xoxb", "1234567890", body(24)].join("-")],
  ["export FOO_TOKEN=§ && run", "abc"],
  ["PGPASSWORD='§' psql", "two words"],
  ["aws_secret_access_key = §", `/${body(39)}`],
  ["STRIPE_KEY=§", body(24)],
  ["Server=db;Password=§;Pooling=true", "a&b"],
  ['{"user": "a", "password": "§"}', 'it\\"s mine'],
  ['{\\"apiKey\\":\\"§\\"}', "abc"],
  ['"password": "§', "cut sho"],
  ["db:\n  password: §\n  port: 1", "swordfish"],
  ["**Password:** §", "hunter2x!"],
  ["login --password § --user a", "x"],
  ["login --api-key=§", "x"],
  ["curl -s -u a:§ https://a.example", "b"],
  ["mysql -u root -P3306 -p§ shop", "X"],
  ["aws configure set aws_secret_access_key § --profile a", body(40)],
  ["npm config set //registry.example/:_authToken §", "abc"],
  ["redis-cli -h cache -a § ping", "swordfish"],
  ["vault login -no-print §", "hunter2x"],
  ["gh secret set DEPLOY --body '§'", "two words"],
  ["az keyvault secret set --name a --value §", "swordfish"],
  ["mongosh -u a -p § shop", "swordfish"],
  ["sqlcmd -S db -P §", "swordfish"],
  ["openssl rsa -passin pass:§ -in a", "swordfish"],
  ["htpasswd -b users ada §", "swordfish"],
  ["kubectl create secret generic a --from-literal=db=§", "hunter2x"],
  ["echo § | docker login --password-stdin", "swordfish"],
  ["the password is §", "hunter2x!"],
  ["The password for the staging db is §. Thanks", "hunter2x"],
  ['my passphrase is "§"', "correct horse"],
  ["password for admin: §", "Tr0ub4dor"],
  ["I changed the password to §", "hunter2x"],
  ["Uid=sa;Pwd=§;", "hunter2x"],
  ["log in with password § please", "hunter2x"],
];

const ORDINARY = [
  "commit 3f2a9c1d5e7b8a90c4d6e8f0a1b2c3d4e5f60718",
  "request 123e4567-e89b-12d3-a456-426614174000",
  "see /home/box/secrets/token-store/password-reset.ts:41",
  "the token expired",
  "save the token to /data/v2/out, or the token is config2.yaml",
  "console.log('password:', password);",
  "The token is invalid and the password is case-sensitive.",
  "sent the password reset email",
  "max_tokens: 4096, input_tokens=120000",
  'GITHUB_TOKEN=$GH_TOKEN API_KEY="${KEY}" --password $PW',
  "Authorization: Bearer $TOKEN",
  "Authorization: Bearer <token>",
  "postgres://app:${PASSWORD}@db/main",
  "task-runner-0123456789abcdefABCDEF0123 and sk-learn-tutorial-for-beginners",
  "fix-sk-test-runner-on-every-platform and my_npm_install_step_for_the_nightly_build_of_the_docs",
  "const token = await getToken(); apiKey: process.env.KEY",
  "password: string",
  "Password: required",
  "Token: expired yesterday",
  "tests pass: 123456",
  "https://a.example:8080/@scope/pkg?pageToken=abc123def&key=name",
  "ssh://git@host.example/repo.git",
  "use the --password flag, or --password-stdin",
  "mysql -u root -p shop",
  "aws configure set region eu-west-1",
  "vault login failed, so I ran vault login -method=oidc",
  "gh secret set DEPLOY --body $KEY",
  "redis-cli -p 6379 ping",
  "echo hello | wc -c",
  "PWD=/home/box npm_config_registry_with_a_long_name=1",
  "-----BEGIN PUBLIC KEY-----",
];

describe("maskSecrets", () => {
  test.each(TOKENS.map((token) => [token.slice(0, 9), token]))("masks a token that starts %j", (_, token) => {
    expect(maskSecrets(token)).toBe("[masked]");
    expect(maskSecrets(`Use (${token}), then go on.`)).toBe("Use ([masked]), then go on.");
  });

  test.each(CONTEXTS)("masks %j", (text, secret) => {
    expect(maskSecrets(text.replace("§", () => secret))).toBe(text.replace("§", "[masked]"));
  });

  test.each(ORDINARY)("leaves %j", (text) => expect(maskSecrets(text)).toBe(text));

  test("changes nothing the second time", () => {
    const piece = fc.constantFrom(
      ...TOKENS,
      ...ORDINARY,
      ...CONTEXTS.map(([text, secret]) => text.replace("§", secret)),
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 5 }), fc.constantFrom(" ", "\n", ", "), (pieces, gap) => {
        const once = maskSecrets(pieces.join(gap));
        expect(maskSecrets(once)).toBe(once);
      }),
      { numRuns: 1000 },
    );
  });

  test.each(["a", "eyJ", "sk-", "token ", "://a:", "curl ", "echo login ", "--", "?a", "password: ", pem("BEGIN")])(
    "gets through a megabyte of %j",
    (unit) => {
      const masked = maskSecrets(`${unit.repeat(2 ** 20 / unit.length)}\n; ${TOKENS[0]}`);
      expect(masked.slice(-10)).toBe(" [masked]".padStart(10, ";"));
    },
  );
});

describe("maskDeep", () => {
  test("masks strings, and whatever a secret's name holds", () => {
    const headers = [{ name: "X-Api-Key", value: "x" }];
    expect(
      maskDeep({ a: [`use ${TOKENS[0]}`], password: 1234, secretValue: { a: "b" }, apiKey: "x", headers }),
    ).toEqual({
      a: ["use [masked]"],
      password: "[masked]",
      secretValue: "[masked]",
      apiKey: "[masked]",
      headers: [{ name: "X-Api-Key", value: "[masked]" }],
    });
  });

  test("keeps flags and structure", () => {
    const entry = {
      secretProvided: true,
      secretRequest: { label: "Deploy key" },
      requestId: "r1",
      credentialResolution: "submitted",
      secret: false,
      token: null,
      maxTokens: 4096,
      nextPageToken: "abc",
    };
    expect(maskDeep(entry)).toEqual(entry);
  });

  test("survives nesting deeper than the stack", () => {
    expect(JSON.stringify(maskDeep(JSON.parse("[".repeat(50_000) + "]".repeat(50_000))))).toContain("[masked]");
  });
});
