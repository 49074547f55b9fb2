import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { takeLock } from "../../server/files/lock.ts";
import { runDir, runLock } from "../../server/folds/run-files.ts";
import { emptyInbox, post, serveInbox } from "../../server/workers/inbox.ts";
import { until } from "../support/bin.js";
import { scratch } from "../support/scratch.js";

it("delivers a stop that was posted just before a rework emptied the inbox", async () => {
  const data = scratch();
  const inbox = join(runDir(data, "r-1"), "inbox");
  mkdirSync(inbox, { recursive: true });
  onTestFinished(takeLock(runLock(data, "r-1")));
  const reply = post(data, "r-1", { type: "stop" });
  emptyInbox(data, "r-1");
  await until(() => existsSync(inbox) && readdirSync(inbox).length > 0);
  await serveInbox(data, "r-1", async ({ type }) => ({ ok: true, words: type }));
  expect(await reply).toMatchObject({ ok: true, words: "stop" });
  expect(readdirSync(inbox)).toEqual([]);
});
