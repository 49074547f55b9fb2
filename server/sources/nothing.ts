import { ForemanError } from "../errors.ts";
import type { SourceState } from "../model/observation.ts";
import { isHosted } from "../model/settings.ts";
import { HOW_TO_CONNECT } from "./find.ts";
import { localsInWords } from "../text/figures.ts";

/** Why there is no card at all. */
export function nothingToShow(sources: Pick<SourceState, "kind" | "error" | "fix">[]): ForemanError {
  if (sources.length === 0) return new ForemanError("found no source to read", HOW_TO_CONNECT);
  const failed = sources.filter(({ error }) => error);
  if (failed.length === 0 && !sources.some(({ kind }) => isHosted(kind))) {
    return new ForemanError(
      `found no account, and no ${localsInWords(sources)} that was active this shift`,
      HOW_TO_CONNECT,
    );
  }
  if (failed.length === 0) {
    return new ForemanError(
      "the account lists no bots",
      "Check that it is the right account. If it has bots, try again in a while.",
    );
  }
  return new ForemanError(
    failed.map(({ kind, error }) => `${kind}: ${error}`).join("\n"),
    failed.map(({ fix }) => fix).join("\n"),
  );
}
