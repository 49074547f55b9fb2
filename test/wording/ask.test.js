import { describe, expect, it } from "vitest";
import { findAsk, withdrawsAsk } from "../../server/wording/index.ts";

describe("findAsk", () => {
  it.each([
    "Which date works for the offsite?",
    "Deploy?",
    "Should I revert the commit or patch it?",
    "Do you want the draft banner gone before I publish?",
    "Want me to use the staging key?",
    "Overwrite the old export? (yes/no)",
    "Should I use Postgres or something else?",
    "**Can I delete the old bucket?**",
    "Which account should I charge",
    "I can’t continue until you log in to the billing portal.",
    "Waiting for your go-ahead.",
    "I’m blocked on your approval.",
    "Let me know which one to use.",
    "Please confirm the recipient list.",
    "I need the password for the archive.",
    "I need access to the billing dashboard.",
    "Blocked: need the API key to continue.",
    "The transfer needs your approval.",
    "Once you approve the budget, I’ll place the order.",
    "Reply YES and I’ll send it.",
    "You’ll need to sign in again.",
    "Just to confirm: the invoice goes to the Berlin office.",
    "要部署到生产环境吗？",
    "هل أنشر التقرير؟",
    "Ich warte auf deine Freigabe.",
    "No puedo continuar hasta que inicies sesión.",
  ])("finds %s", (text) => expect(findAsk(text)).toBe(text));

  it.each([
    ["Which region?\nFor context, the old one is full.", "Which region?"],
    ["The draft is ready. Do you want me to send it?", "Do you want me to send it?"],
    ["I couldn’t get the large room. Want me to try Friday?", "Want me to try Friday?"],
    ["Two questions:\n1. Who signs?\n2. By when?", "1. Who signs?"],
    ["Dana wrote “ship it.” Is that enough?", "Is that enough?"],
    ["I went ahead with the backup. Which table is next?", "Which table is next?"],
  ])("picks the sentence out of %j", (text, ask) => expect(findAsk(text)).toBe(ask));

  it.each([
    "",
    "The cause is a stale cache. Anything else?",
    "Let me know if you need more.",
    "Please let me know if you have any questions.",
    "Here is the draft. Let me know what you think.",
    "Signups rose 4%. Want me to also chart it?",
    "Signups rose 4%. Would you like a breakdown by region?",
    "Two tests failed overnight. Want me to list them?",
    "Why did it fail? The certificate expired.",
    "The culprit? A stale lockfile.",
    "Is it safe? Yes, the backup is current.",
    "## What changed?\nThe parser.",
    "A customer asked: can we export to CSV?",
    "The ticket is titled “Why is login slow?”",
    "> Can you look?\nThe log is empty.",
    "It reads `row?.id` from https://ci.example/run?id=7",
    "```sql\nselect * from t where id = ?\n```",
    "The line is ready ? start : wait in the loader.",
    "Here are three interview questions:\n1. What did you ship?\n2. What broke?",
    "Nothing is waiting on you.",
    "I don’t need anything from you.",
    "I’m waiting for the build to finish.",
    "Give me a minute.",
    "I can add a chart if you send me the data.",
    "Please review it when you have time.",
    "Good morning! How did the demo go?",
    "Which branch? Never mind, found it myself.",
    "Hier ist der Bericht. Sonst noch etwas?",
  ])("passes over %j", (text) => expect(findAsk(text)).toBeUndefined());
});

describe("withdrawsAsk", () => {
  it.each([
    ["Never mind, the key was in the vault.", true],
    ["I went ahead with the main branch.", true],
    ["Found it myself.", true],
    ["Ignore my last question.", true],
    ["I don’t need the code anymore.", true],
    ["Overnight there were 5 orders.", false],
    ["The launch went ahead as planned.", false],
    ["I still need an answer.", false],
  ])("%s: %s", (text, expected) => expect(withdrawsAsk(text)).toBe(expected));
});
