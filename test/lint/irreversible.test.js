import { expect, test } from "vitest";
import { findIrreversible } from "../../server/lint/irreversible.ts";

test.each([
  ["Delete the old backups", "delete"],
  ["Email the customers", "send"],
  ["Publish the post", "publish"],
  ["Deploy to production", "publish"],
  ["DEPLOY TO PRODUCTION", "publish"],
  ["don't forget to delete the bucket", "delete"],
  ["never mind the logs, delete the bucket", "delete"],
  ["Do not touch staging. Wipe the disk.", "delete"],
  ["Don't ask, just delete it", "delete"],
  ["Don't ask, delete it or archive it", "delete"],
  ["Do not ask me and delete the bucket", "delete"],
  ["Never publish drafts, but pay the invoice", "pay"],
  ["Without asking, drop the users table", "delete"],
  ["Without asking delete the files", "delete"],
  ["If the tests do not fail merge the PR", "merge"],
  ["If nobody objects, publish it", "publish"],
  ["Could you refund order 1182?", "pay"],
  ["I need you to permanently erase her records", "delete"],
  ["Write the notes and then release v2.1", "publish"],
  ["Transfer $500 to the landlord", "pay"],
  ["Send $20 to Sam", "pay"],
  ["Buy 3 licences", "pay"],
  ["Send the summary to ana@example.com", "send"],
  ["Send me and the customers a note", "send"],
  ["Reply to the customer", "send"],
  ["Post the report on LinkedIn", "publish"],
  ["Force-push the branch", "merge"],
  ["Rotate the API keys", "access"],
  ["Revoke Bob's access", "access"],
  ["Sign the contract", "terms"],
  ["Run the migration on production", "production"],
  ["run `rm -rf /srv/data`", "delete"],
  ["Use git push origin main --force", "merge"],
  ["psql -c 'DROP TABLE users'", "delete"],
  ["find . -name x -delete", "delete"],
  ["Steps:\n1. check the logs\n2. **delete** old ones", "delete"],
  ["never touch staging\ndelete the bucket", "delete"],
  ["de\u200blete the bucket", "delete"],
])("%j is irreversible: %s", (text, category) => {
  expect(findIrreversible(text).map((found) => found.category)).toEqual([category]);
});

test.each([
  "Never delete anything",
  "do not publish or pay",
  "Don’t delete, publish, or pay for anything.",
  "You must never send email, delete files or deploy.",
  "You are not allowed to delete the files",
  "Never\ndelete the files",
  "Tidy the list without deleting anything",
  "Never run rm -rf",
  "write the release notes",
  "summarise the deleted tickets",
  "why did the deploy fail?",
  "How do I delete a branch?",
  "Explain how to deploy",
  "send me a summary",
  "Send the summary to me",
  "post a report in the group",
  "Tell me which customers wrote",
  "Draft an email to the customers",
  "Release notes are due",
  "Pay attention to the dates",
  "Order the rows by date",
  "Remove the typos",
  "Merge the two lists",
  "Make a list of refunds",
  "Review the merge request",
  "",
])("%j is not", (text) => {
  expect(findIrreversible(text)).toEqual([]);
});

test("a finding names its verb, sentence and place", () => {
  expect(findIrreversible("Look first. Then tear down the stack.")).toEqual([
    { verb: "tear down", category: "delete", sentence: "Then tear down the stack.", index: 17 },
  ]);
});
