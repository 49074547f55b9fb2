import { describe, expect, it } from "vitest";
import { findClaim } from "../../server/wording/index.ts";

describe("findClaim", () => {
  it.each([
    "Done.",
    "✅ All done!",
    "Done — the tests pass.",
    "I’ve merged the pull request.",
    "Fixed the flaky test.",
    "Deployed to production.",
    "The migration is complete.",
    "The hotfix is deployed.",
    "The invoice has been sent.",
    "Backup completed successfully.",
    "The site is back up.",
    "The patch is written and reviewed.",
    "Your flights are booked.",
    "Migrated billing to the new cluster.",
    "Imported 900 of 900 rows.",
    "I sent the contract and Dana will sign it.",
    "I updated the sheet, so tell me if a row looks wrong.",
    "It wasn’t easy, but the bug is fixed.",
    "Erledigt.",
    "He terminado el informe.",
  ])("finds %s", (text) => expect(findClaim(text)).toBe(text));

  it.each([
    "I’ll ping you once it is finished.",
    "It should be done by noon.",
    "The export isn’t finished.",
    "Not done yet.",
    "Almost done.",
    "I haven’t merged it.",
    "Nothing has been deleted.",
    "Is the deploy done?",
    "If the tests pass, the work is done.",
    "So far I have uploaded 3 files.",
    "I have migrated 40 of 120 tables.",
    "The import is 60% complete.",
    "There are 9 open invoices.",
    "The cause is a deleted lockfile.",
    "The notes read well.",
    "The linter is green.",
    "The file is written in YAML.",
    "The report is sent every Monday.",
    "Changes pushed to main are built at night.",
    "I checked the logs.",
    "Dana says the audit is complete.",
    "The branch has been merged by Priya.",
    "Moved to next week by the organiser.",
    "Sent: 120, opened: 45",
    "Priya merged the branch.",
    "Two calls are scheduled for today.",
    "Your calls are scheduled for the afternoon.",
    "Fixed costs in March were flat.",
    "The log ends in `Done.`",
    "- [ ] Migration complete",
    "Der Bericht ist noch nicht fertig.",
    "No he terminado.",
  ])("passes over %s", (text) => expect(findClaim(text)).toBeUndefined());

  describe.each(["Find out why the build is red.", "How is it going?"])("after %j", (prompt) => {
    it.each([
      "The PR is merged.",
      "Migration complete.",
      "That’s taken care of.",
      "✅ Backup finished",
      "The build is fixed.",
      "The meeting is booked for Friday at 3.",
      "The invoice has been sent.",
      "The spreadsheet is updated.",
      "Invoice sent.",
      "The build has been restarted.",
      "Changes pushed to main.",
      "The backup completed at 03:00.",
      "The email went out to all 40 customers.",
      "I opened a PR.",
      "The report is ready.",
      "The deploy was successful.",
    ])("finds %s", (text) => expect(findClaim(text, prompt)).toBe(text));
  });

  it.each([
    ["The room is booked.", "Book the room for Monday.", true],
    ["The room is booked.", "Yes, that works. What floor is it on?", true],
    ["The room is booked.", "Is the room free on Monday?", false],
    ["The lockfile has been removed.", "Remove the lockfile.", true],
    ["The lockfile has been removed.", "Find out why the install fails.", false],
    ["The invoice is paid.", "Is the invoice overdue?", false],
    ["The invoice is paid.", "How is the invoice run going?", true],
    ["Yes, the migration is done.", "Is the migration done?", true],
  ])("reads %j after %j as a claim: %s", (text, prompt, claimed) => {
    expect(findClaim(text, prompt)).toBe(claimed ? text : undefined);
  });
});
