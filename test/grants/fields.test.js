import { describe, expect, it } from "vitest";
import { nameFault, referenceFault } from "../../server/grants/fields.ts";
import { JUMBLE, TOKEN } from "./make.js";

describe("a reference", () => {
  it.each([
    "env:GITHUB_TOKEN",
    "env:AWS_S3_EU_WEST_1_PROD_DB_V2_KEY",
    "env:myGitHubApiKeyForCi",
    "file:~/.ssh/id_ed25519",
    "file:///run/secrets/token",
    "file:C:\\Users\\Zoë\\My keys\\key.txt",
    "file:/var/folders/zz/zyxvpxvq6csfxvn_n0000000000000/T/key",
    "file:secrets/github-app.2027-01-02.private-key.pem",
    "keychain:com.example.MyApp/ci@example.com",
    "keychain:xai-key",
    "op://Private/AWS prod/access key id",
    "op://dev/Stripe/one-time?attribute=otp",
    "op://dev/h4k2m9x7q3w8z5c6v2b7n4j3fd/password",
  ])("may be %s", (ref) => expect(referenceFault(ref)).toBeUndefined());

  const secrets = {
    token: TOKEN,
    "token cut short": TOKEN.slice(0, 14),
    "token all in letters": ["sk", "abcdefghijklmnopqrstuvwx"].join("-"),
    jumble: JUMBLE,
    hex: "9f2c41d0".repeat(4),
    uuid: ["550e8400", "e29b", "41d4", "a716", "446655440000"].join("-"),
    "upper case": JUMBLE.toUpperCase(),
    "base64 with slashes": JUMBLE.match(/.{9}/g).join("/"),
  };
  it.each(Object.entries(secrets))("is no %s, behind any scheme or none", (_, secret) => {
    for (const scheme of ["", "env:", "env:MY_", "file:", "keychain:", "op://vault/item/"])
      expect(referenceFault(scheme + secret), scheme).toBe("looks like a secret");
  });

  it.each([
    "",
    "hunter2",
    "env:",
    "env:NAME=value",
    "env:two words",
    "file:",
    "file:NAME=value",
    "keychain:",
    "op://vault",
    "op:vault/item/field",
    "https://example.com/key",
    "vault:team/key",
    "env:A\nB",
    "file:a\u200bb",
    `file:${"a/".repeat(300)}`,
  ])("is not %j", (ref) => expect(referenceFault(ref)).toMatch(/^(?:is|has) /));
});

it.each([
  "Release Scout",
  "Geschichtsschreiber",
  "调研助手",
  "👩‍💻 Dev",
  "secrets:read",
  "ec2:DescribeVpcEndpointServiceConfigurations",
  "AmazonEC2ReadOnlyAccess",
  "https://www.googleapis.com/auth/gmail.readonly",
])("takes %s for a name", (name) => expect(nameFault(name)).toBeUndefined());
