import { expect, it } from "vitest";
import { withGrant, withoutGrant } from "../../server/grants/change.ts";
import { grant } from "./make.js";

const bot = { name: "Scout", previously: ["Ranger"] };
const grants = [grant("ranger", "GitHub", ["read", "write"]), grant("Other", "github"), grant("Scout", "slack")];
const [github, other, slack] = grants;

it("replaces the earlier grant in its place, under a former name too", () => {
  const next = grant("Scout", "github", ["issues"]);
  expect(withGrant(grants, bot, next)).toMatchObject({ grants: [next, other, slack], replaced: [github] });
});

it.each([
  [{}, [other], 2],
  [{ service: "github" }, [other, slack], 1],
  [{ service: "github", scopes: ["WRITE"] }, [{ ...github, scopes: ["read"] }, other, slack], 1],
  [{ scopes: ["read"] }, [{ ...github, scopes: ["write"] }, other], 2],
])("revokes %j", (what, left, rows) => {
  const change = withoutGrant(grants, bot, what);
  expect(change.grants).toEqual(left);
  expect(change.entries).toHaveLength(rows);
});

it.each([
  [{ name: "Scuot" }, {}, "Scout"],
  [bot, { service: "githb" }, "GitHub"],
  [bot, { service: "github", scopes: ["read", "writ"] }, "write"],
])("refuses to revoke what is not there: %j %j", (who, what, near) => {
  expect(() => withoutGrant(grants, who, what)).toThrow(
    expect.objectContaining({ exitCode: 1, fix: `Did you mean "${near}"?` }),
  );
});
