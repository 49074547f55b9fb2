import { you, sent, said, by, post, file, dm, room, tables } from "../support/night.js";

const PATH = "/workspace/stock/mugs.csv";
const naming = (first, second) => ({ Ada: [said(90, `See ${first}`)], Bo: [said(50, `Mine: ${second}`)] });
const on = ["Ada", "Bo"];

tables("vm-collision", "flagged", {
  quiet: [
    ...[
      "/workspace",
      "/workspace/",
      "/tmp/",
      "/home/box",
      "~/",
      "/api/mugs",
      `https://shop.example${PATH}`,
      `https://shop.example/?at=${PATH}`,
    ].map((text) => [text, naming(text, text)]),
    ["two files of one folder", naming(PATH, "/workspace/stock/plates.csv")],
    ["a longer name", naming(PATH, `${PATH}.bak`)],
    ["one bot twice", [said(90, PATH), said(50, PATH)]],
    ["an earlier shift", { Ada: [said(1441, PATH)], Bo: [said(50, PATH)] }],
    ["a person's words", { Ada: [you(90, PATH)], Bo: [said(50, PATH)] }],
    [
      "the person's own machine",
      { Ada: [sent(9, { type: "local-tool-permission", ask: { target: PATH } })], Bo: [said(50, PATH)] },
    ],
    ["a direct handover", naming(PATH, PATH), { direct: [dm("Ada", "Bo", 60, `Please check ${PATH}`)] }],
    [
      "a handover before the shift",
      naming(PATH, PATH),
      { direct: [dm("Ada", "Bo", 2000, `Please check ${PATH}`, ["Bo"])] },
    ],
    ["a handover in a group", room([post("Ada", 60, `@Bo check ${PATH}`)], naming(PATH, PATH))],
    [
      "a file beside the mention",
      room([
        post("Ada", 60, "@Bo please check this."),
        file(59.9, PATH, by("Ada")),
        post("Bo", 50, `${PATH} adds up.`),
      ]),
    ],
    ["a handover to everyone", room([post("Ada", 60, `@everyone use ${PATH}`), post("Bo", 50, `${PATH} adds up.`)])],
  ],
  firing: [
    ...[
      PATH,
      `${PATH}.`,
      `\`${PATH}\``,
      `“${PATH}”`,
      `[list](${PATH})`,
      `**${PATH}**`,
      `${PATH}:12`,
      `--out=${PATH}`,
      "/workspace/stock/./mugs.csv",
    ].map((text) => [text, naming(PATH, text), { on, since: 50 }]),
    ["the two names of one folder", naming("/home/box/sand-data/a.db", "~/agent-data/a.db"), { on }],
    [
      "an attachment",
      { Ada: [file(90, "/workspace/blue%20mugs.csv")], Bo: [said(50, "See `/workspace/blue mugs.csv`")] },
      { on },
    ],
    ["a group and a thread", room([post("Ada", 90, `See ${PATH}`)], { Bo: [said(50, PATH)] }), { on }],
    [
      "a third bot beside a handover",
      { ...naming(PATH, PATH), Cy: [said(9, PATH)] },
      { direct: [dm("Ada", "Bo", 60, PATH)], on: [...on, "Cy"] },
    ],
    ["a handover of another path", naming(PATH, PATH), { direct: [dm("Ada", "Bo", 60, "See /workspace/b.csv")], on }],
  ],
});
