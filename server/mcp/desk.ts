// What the tools read from. Nothing is read until a tool asks, and asking often costs gbot no more than a board does.
import { Ledger } from "../ledger/ledger.ts";
import { MINUTE } from "../model/time.ts";
import { pollDelay } from "../monitor/follow.ts";
import type { Monitor } from "../monitor/monitor.ts";
import type { Inputs } from "../shift/judge.ts";
import { stampOf } from "../sources/reader.ts";
import type { Source } from "../sources/source.ts";
import { freshRoster } from "../sync/roster.ts";
import type { Session } from "../workspace/session.ts";
import { soundCrews } from "../workspace/site.ts";
import { held } from "./held.ts";

export interface Openers {
  workspace: () => Promise<Session["workspace"]>;
  monitor: () => Promise<Monitor>;
  session: () => Promise<Session>;
  /** Set when the user named the moment. */
  now: number | undefined;
}

export interface Desk extends Pick<Openers, "workspace" | "now"> {
  inputs(): Promise<Inputs>;
  /** Its roster is the one read at `readAt`. The workspace's files are read afresh. */
  session(): Promise<Session & { readAt: number }>;
}

/** A source that is polled keeps its own pace only while it works, so every caller's refresh is put behind one hold. */
function pace(source: Source, now: number | undefined): void {
  if (source.reader.folders.length > 0) return;
  const refresh = source.refresh.bind(source);
  let failures = 0;
  const paced = held(
    async () => {
      await refresh(now);
      failures = source.trouble ? failures + 1 : 0;
    },
    () => pollDelay(failures),
  );
  source.refresh = () => paced();
}

export function openDesk(open: Openers): Desk {
  let opening: Promise<Monitor> | undefined;

  /** One that could not open, or found no account, is opened again by the next call, so that a cure takes effect. */
  async function monitor(): Promise<Monitor> {
    if (opening) {
      const opened = await opening;
      await opened.reload();
      return opened;
    }
    let isUseful = false;
    try {
      opening = open.monitor().then((opened) => {
        for (const source of opened.sources) pace(source, open.now);
        isUseful = opened.sources.length > 0;
        return opened;
      });
      return await opening;
    } finally {
      if (!isUseful) opening = undefined;
    }
  }

  const account = held(
    async () => {
      const session = await open.session();
      const roster = await freshRoster(session.account);
      return { ...session, account: { ...session.account, roster: async () => roster }, readAt: Date.now() };
    },
    () => MINUTE,
  );

  return {
    workspace: open.workspace,
    now: open.now,
    async inputs() {
      const opened = await monitor();
      await opened.refresh();
      return opened.inputs();
    },
    async session() {
      const { root, dataDir } = await open.workspace();
      const { config, sources } = await monitor();
      // A fault in the files must not be held against them once they are mended.
      soundCrews(root, config);
      // An apply changes the ledger with the account, and a roster from before it would plan its changes again.
      const session = await account(stampOf(new Ledger(dataDir).headPath));
      return { ...session, config, source: sources.find(({ reader }) => reader.kind === "gbot") ?? session.source };
    },
  };
}
