import { describe, expect, it } from "vitest";
import { alike } from "../../server/wording/index.ts";

const long = (middle) =>
  `I have now gone through ${middle} in the list that you sent over and will carry on with the rest.`;

describe("alike", () => {
  it.each([
    ["Attempt 1 failed.", "Attempt 2 failed."],
    ["Retrying (1/5): connection refused", "Retrying (2/5): connection refused"],
    ["The first attempt failed.", "The second attempt failed."],
    ["At 09:14 the host was unreachable.", "At 09:16 the host was unreachable."],
    ["Timed out after 30s.", "Timed out after 1m 2.5s."],
    ["Refused, request id a81f3c.", "Refused, request id 77b0e2."],
    ["Refused (req_8f3a1).", "Refused (req_77b02)."],
    ["第1次连接失败", "第2次连接失败"],
    ["Still waiting.", "still waiting"],
  ])("sees no progress from %j to %j, at any threshold", (a, b) => expect(alike(a, b, 1)).toBe(true));

  it.each([
    [long("100 of 900 rows"), long("200 of 900 rows")],
    [long("800 of 900 rows"), long("900 of 900 rows")],
    [long("pull request 12"), long("pull request 13")],
    [long("src/parser.ts"), long("src/lexer.ts")],
    [long("commit 4f2a9c1"), long("commit 77b0e2d")],
    [long("the invoices of Acme"), long("the invoices of Globex")],
    [long("the notes for Émile"), long("the notes for Zoë")],
    ["Merged PR 12", "Merged PR 13"],
    ["The intro runs long.", "The table needs units."],
    ["安装步骤超时", "报告已经发送"],
    ["👍", "🎉"],
  ])("tells %j from %j", (a, b) => expect(alike(a, b, 0.9)).toBe(false));

  it.each([
    [long("the entries"), long("the items")],
    ["安装步骤因为超时而失败，我正在重新运行它", "安装步骤因为超时而失败，我正在重新运行"],
  ])("leaves the rewording of %j to the threshold", (a, b) => {
    expect([alike(a, b, 0.9), alike(a, b, 1)]).toEqual([true, false]);
  });
});
