// A local checker reads a diff cold, in a checkout of its own.
import { explain } from "../errors.ts";
import { MIB } from "../files/text.ts";
import { reviewDir } from "../folds/run-files.ts";
import type { Diff, LocalRun, RunEntry } from "../folds/runs.ts";
import { windingDown } from "../interrupt.ts";
import type { Event } from "../model/event.ts";
import { localId } from "../model/local-run.ts";
import { iso } from "../model/time.ts";
import { hear } from "../runs/answer.ts";
import { newToken } from "../runs/ids.ts";
import { type DiffReview, diffMessage } from "../runs/messages.ts";
import { type Result, type Verified, record } from "../runs/verdict.ts";
import type { LocalMember } from "../workspace/site.ts";
import { conduct } from "./conduct.ts";
import { git, namesIn } from "./git.ts";
import type { Shop } from "./shop.ts";
import { type Said, Transcript } from "./transcript.ts";
import { aimedAt, commitWork, inCheckout } from "./worktree.ts";

const MAX_QUOTED = MIB / 8;
const MAX_REPLIES = 20;

export interface Reading {
  run: LocalRun;
  /** What is shown. */
  review: DiffReview;
  /** What an approval is for. */
  diff: Diff;
  waitMs?: number;
  now?: number;
}

function resultOf(said: Said[], { name }: LocalMember, token: string): Result {
  const id = localId(name);
  const own = { thread: id, author: { id, name }, at: null, kind: "text", status: "done", by: "bot" } as const;
  const events = said.map(({ words, ...place }): Event => ({ ...own, ...place, text: "", stored: words }));
  const heard = hear(events, id, token, ({ stored }) => stored);
  if (heard.status === "answered") return heard;
  return heard.status === "silent" ? `no answer from ${name}` : `the answer of ${name} is unreadable: ${heard.reason}`;
}

/** What differs in a checkout from the commit that it was made of. */
async function touchedIn(repo: string, dir: string, commit: string): Promise<string[]> {
  const here = await aimedAt(repo, dir);
  await git(dir, ...here, "add", "--all");
  return namesIn(await git(dir, ...here, "diff-index", "--cached", "--name-only", "-z", commit, "--"));
}

async function read(
  shop: Shop,
  checker: LocalMember,
  reading: Reading,
  token: string,
  signal: AbortSignal,
): Promise<Result> {
  const { run, review, diff, waitMs: deadlineMs } = reading;
  const { name, local } = checker;
  const said: Said[] = [];
  const transcript = new Transcript(reviewDir(shop.ledger.dataDir, run.run), (reply) => {
    if (said.push(reply) > MAX_REPLIES)
      said.splice(
        Math.max(
          0,
          said.findIndex(({ words }) => !words.includes(token)),
        ),
        1,
      );
  });
  const seeAll = `git diff ${review.base} HEAD`;
  const { ending, touched } = await inCheckout(run.local, review.head, async (cwd) => {
    const before = new Set(await touchedIn(run.local.repo, cwd, review.head));
    const end = await conduct(shop, {
      run: run.run,
      member: { ...checker, local: { ...local, allow: [...(local.allow ?? []), seeAll] } },
      cwd,
      brief: diffMessage(token, review, MAX_QUOTED, seeAll),
      isChecker: true,
      transcript,
      signal,
      deadlineMs,
      record: () => Promise.resolve(),
    });
    return {
      ending: end,
      touched: (await touchedIn(run.local.repo, cwd, review.head)).filter((file) => !before.has(file)),
    };
  });
  transcript.end(ending);
  if (touched.length > 0) return `${name} changed the tree that it was to check: ${touched.slice(0, 5).join(", ")}`;
  if ((await commitWork(run)) !== diff.head) return `the worktree changed while ${name} was checking it`;
  return ending.state === "finished" ? resultOf(said, checker, token) : `${name} gave no verdict: ${ending.reason}`;
}

export function askLocal(shop: Shop, checker: LocalMember, reading: Reading): Promise<Verified> {
  const { run, diff, now } = reading;
  const { name } = checker;
  const review = newToken();
  return windingDown(async (signal) => {
    const request: RunEntry = {
      type: "review-requested",
      run: run.run,
      review,
      id: localId(name),
      name,
      diff,
      through: iso(Date.now()),
    };
    await shop.ledger.append(request);
    shop.say(`${name} is reading the diff of ${run.run}.`);
    const result = await read(shop, checker, reading, review, signal).catch((failure: unknown) => {
      const { error, fix } = explain(failure);
      return `${name} could not check: ${error}. ${fix}`;
    });
    return record(shop.ledger, { run: run.run, spec: run.spec, checker: name, review, now }, result);
  });
}
