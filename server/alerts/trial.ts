// Tries each destination once, whatever its quiet hours.
import { explain } from "../errors.ts";
import { prepareDataDir } from "../files/private.ts";
import { Ledger } from "../ledger/ledger.ts";
import type { AlertSettings } from "../model/settings.ts";
import { iso } from "../model/time.ts";
import { deliver } from "./deliver.ts";
import { concealer, urlIn } from "./environment.ts";
import { testMessage } from "./message.ts";
import { exchange } from "./post.ts";
import { senderFor } from "./senders.ts";

export interface Trial {
  name: string;
  type: string;
  ok: boolean;
  reason?: string;
}

async function trial(name: string, type: string, work: () => Promise<{ state: string; reason?: string }>) {
  try {
    const { state, reason } = await work();
    return { name, type, ok: state === "sent", reason };
  } catch (failure) {
    const { error, fix } = explain(failure);
    return { name, type, ok: false, reason: `${error}. ${fix}` };
  }
}

export function tryAll(settings: AlertSettings, dataDir: string, fixture: boolean): Promise<Trial[]> {
  const { destinations = {}, heartbeat } = settings;
  const { env } = process;
  const [ledger, conceal] = [new Ledger(dataDir), concealer(settings, env)];
  const message = testMessage(iso(Date.now()), fixture);
  const messages = Object.entries(destinations).map(([name, destination]) =>
    trial(name, destination.type, () => {
      prepareDataDir(dataDir);
      return deliver({ ledger, name, conceal, send: senderFor(destination, env) }, [{ kind: "test" }], message);
    }),
  );
  const beats = heartbeat ? [trial("heartbeat", "ping", () => exchange(urlIn(heartbeat.urlEnv, env)))] : [];
  return Promise.all([...messages, ...beats]);
}
