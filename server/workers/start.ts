// A task for a local member. Everything that can refuse it comes before anything is touched.
import type { Place } from "../folds/runs.ts";
import { putBlob } from "../ledger/blobs.ts";
import { localId } from "../model/local-run.ts";
import { newRunId } from "../runs/ids.ts";
import { taskMessage } from "../runs/messages.ts";
import { type Order, admit, assertApproved, openingRows, startedEntry } from "../runs/order.ts";
import type { Contract } from "../spec/entry.ts";
import { oneLine, plain } from "../text/plain.ts";
import type { LocalMember } from "../workspace/site.ts";
import { type Origin, assertNoSecrets, branchFor, worktreeFor } from "./repository.ts";
import { type Shop, launchIn } from "./shop.ts";
import type { Job } from "./supervise.ts";

export interface LocalOrder extends Order, Pick<Place, "start" | "vendors" | "model" | "subject"> {
  origin: Origin;
  /** What it is held to beyond any spec entry. */
  contract?: Contract;
}

export async function jobFor(shop: Shop, member: LocalMember, order: LocalOrder): Promise<Job> {
  const { ledger } = shop;
  const { task, spec, origin, start, vendors, contract, run = newRunId(), model = member.local.model } = order;
  const { name, local } = member;
  launchIn(shop, { ...local, model });
  await assertNoSecrets(shop, origin.repo, start ?? origin.base);
  const worktree = worktreeFor(shop, origin.repo, run);
  const { hazards, ...granted } = await admit(ledger, name, member, order);
  assertApproved(hazards, order);

  const brief = taskMessage({ run, task, spec, ...granted, local: { allow: local.allow ?? [], contract } });
  const place: Place = {
    ...origin,
    agent: local.agent,
    model,
    start,
    vendors,
    subject: oneLine(plain(order.subject ?? task).split(/\n|(?<=\.) /, 1)[0] ?? "", 72),
    branch: await branchFor(origin.repo, run),
    worktree,
    brief: putBlob(ledger.dataDir, plain(brief)),
    contract: contract && putBlob(ledger.dataDir, contract),
  };
  const started = startedEntry(run, { id: localId(name), name }, task, ledger.dataDir);
  return { run, brief, rows: openingRows({ ...started, local: place }, order, hazards) };
}
