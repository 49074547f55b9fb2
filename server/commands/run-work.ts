// The commands that set a local member to work, and last until it ends.
import { localRun } from "../folds/present-runs.ts";
import { summaryOf } from "../folds/runs.ts";
import { type Order, assertApproved, specWarnings, taskHazards } from "../runs/order.ts";
import { bullets, prose } from "../terminal/parts.ts";
import { nextLines, stateWords } from "../terminal/runs.ts";
import { detach, serveDetached } from "../workers/detach.ts";
import { originOf, uncommittedIn } from "../workers/repository.ts";
import type { Shop } from "../workers/shop.ts";
import { jobFor } from "../workers/start.ts";
import { type Job, supervise as superviseHere } from "../workers/supervise.ts";
import type { LocalMember, Site } from "../workspace/site.ts";
import type { Flags } from "./context.ts";
import { shopAt, shopOf } from "./shop.ts";
import { tell } from "./tell.ts";

interface WorkFlags extends Flags {
  repo?: string;
  detach?: boolean;
}

async function work(shop: Shop, flags: WorkFlags, job: Job, warnings: string[] = []): Promise<number> {
  await (flags.detach ? detach(shop, ["run", "supervise"], job) : superviseHere(shop, job));
  const run = await localRun(shop, job.run);
  const { branch, worktree } = run.local;
  const result = { ...summaryOf(run), name: run.name, branch, worktree, warnings };
  const isSound = flags.detach || result.state === "finished";
  return tell(
    flags,
    result,
    ({ name, state, reason, warnings: shown }, pen) => [
      bullets(shown, pen, "!").map(pen.style.warn),
      prose(
        [`${pen.style.bold(run.run)} · ${name} · ${stateWords(state, pen)}`, reason].filter(Boolean).join(": "),
        pen,
      ),
      nextLines(run.run, flags.detach ? "running" : state, shop.foreman),
    ],
    isSound ? 0 : 1,
  );
}

export async function dispatchLocal(flags: WorkFlags, site: Site, member: LocalMember, order: Order): Promise<number> {
  const shop = shopAt(site, flags);
  const origin = await originOf(shop, flags.repo);
  const [job, unseen] = await Promise.all([jobFor(shop, member, { ...order, origin }), uncommittedIn(shop, origin)]);
  const behind =
    unseen.length > 0
      ? [
          `It starts from the last commit, and does not see what is uncommitted: ${unseen.slice(0, 3).join(", ")}${unseen.length > 3 ? ", …" : ""}`,
        ]
      : [];
  return work(shop, flags, job, [...specWarnings(order), ...behind]);
}

export async function resume(
  flags: WorkFlags & { approve?: boolean },
  id: string,
  message: string | undefined,
): Promise<number> {
  const shop = await shopOf(flags);
  const sequel = message?.trim() || undefined;
  assertApproved(taskHazards(sequel ?? ""), flags);
  return work(shop, flags, { run: (await localRun(shop, id)).run, sequel });
}

export const supervise = (flags: Flags): Promise<number> =>
  serveDetached(async (job: Job, begun) => superviseHere(await shopOf(flags), job, () => begun(job.run)));
