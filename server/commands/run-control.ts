// The commands that act on a local run, short of setting its agent to work.
import { ForemanError } from "../errors.ts";
import { localRun } from "../folds/present-runs.ts";
import { withLiveness } from "../folds/run-files.ts";
import { summaryOf } from "../folds/runs.ts";
import { assertApproved, taskHazards } from "../runs/order.ts";
import { readList } from "../spec/store.ts";
import { prose } from "../terminal/parts.ts";
import { type Cleaned, cleanRun, mergedRuns } from "../workers/clean.ts";
import { stopRun, tellRun } from "../workers/control.ts";
import { type Merged, mergeRun } from "../workers/merge.ts";
import type { Shop } from "../workers/shop.ts";
import type { Flags } from "./context.ts";
import { shopOf } from "./shop.ts";
import { tell } from "./tell.ts";
import { verifyOptionsOf } from "./verify-options.ts";

async function tellState(
  flags: Flags,
  shop: Shop,
  id: string,
  words: (state: string) => string,
  more = {},
): Promise<number> {
  const result = { ...summaryOf(withLiveness(shop.ledger.dataDir, await localRun(shop, id))), ...more };
  return tell(flags, { ...result, said: words(result.state) }, ({ said }, pen) => [prose(said, pen)]);
}

export async function steer(flags: Flags & { approve?: boolean }, id: string, message: string): Promise<number> {
  const text = message.trim();
  if (!text) throw new ForemanError("the message is empty", "Say what the agent is to do.");
  assertApproved(taskHazards(text), flags);
  const shop = await shopOf(flags);
  await tellRun(shop, id, { type: "steer", text });
  return tellState(flags, shop, id, () => "The agent has taken the message. That is no promise that it obeys.");
}

export async function stop(flags: Flags, id: string): Promise<number> {
  const shop = await shopOf(flags);
  await stopRun(shop, id);
  return tellState(
    flags,
    shop,
    id,
    (state) => `Nothing is at work on ${id}, and its work is kept. Its state: ${state}.`,
  );
}

const answering = (allow: boolean) => async (flags: Flags, id: string, request: string | undefined) => {
  const shop = await shopOf(flags);
  const what = await tellRun(shop, id, { type: "answer", allow, request });
  return tellState(flags, shop, id, () => `${allow ? "Approved, this once" : "Denied"}: ${what}`, { request: what });
};

export const approve = answering(true);
export const deny = answering(false);

function mergeWords({ run, into, already, commit, checkedAgain, url, merged }: Merged): string {
  if (already) return `${run} is merged already.`;
  const again = checkedAgain ? `${into} had moved, so the merged result was checked again.\n` : "";
  return (
    again + (merged ? `Merged ${run} into ${into} at ${commit?.slice(0, 12)}.` : `The pull request for ${run}: ${url}`)
  );
}

export async function merge(flags: Flags & { acknowledge?: boolean; pr?: boolean }, id: string): Promise<number> {
  const shop = await shopOf(flags);
  const { acknowledge = false, pr = false } = flags;
  const options = { ...verifyOptionsOf(flags), progress: () => undefined, list: await readList(shop.workspace) };
  return tell(flags, await mergeRun(shop, id, { ...options, acknowledge, pr }), (result, pen) => [
    prose(mergeWords(result), pen),
    [`Next: ${shop.foreman} run clean ${result.run}`],
  ]);
}

function cleanWords({ run, already, discarded }: Cleaned): string {
  if (already) return `${run} is clean already.`;
  const lost = discarded ? ` Its unmerged work was commit ${discarded.slice(0, 12)}, which git keeps for a while.` : "";
  return `Removed the worktree and branch of ${run}. Its evidence stays.${lost}`;
}

export async function clean(flags: Flags & { force?: boolean }, ids: string[]): Promise<number> {
  const { force = false } = flags;
  if (force && ids.length === 0)
    throw new ForemanError("--force discards work, so it needs the runs named", "Give their ids.");
  const shop = await shopOf(flags);
  const cleaned: Cleaned[] = [];
  const failures: ForemanError[] = [];
  for (const id of ids.length > 0 ? ids : await mergedRuns(shop)) {
    try {
      cleaned.push(await cleanRun(shop, id, { force }));
    } catch (error) {
      if (!(error instanceof ForemanError)) throw error;
      failures.push(error);
    }
  }
  const [failure, ...others] = failures;
  if (failure) {
    for (const words of [...cleaned.map(cleanWords), ...others.map(({ message, fix }) => `${message}\n${fix}`)])
      shop.say(words);
    throw failure;
  }
  return tell(flags, { cleaned }, (shown, pen) => [
    prose(shown.cleaned.map(cleanWords).join("\n") || "No merged run is left to clean.", pen),
  ]);
}
