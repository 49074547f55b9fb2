// Sends alerts for as long as `foreman watch` runs.
import { join } from "node:path";
import { ForemanError, explain } from "../errors.ts";
import { withLock } from "../files/lock.ts";
import { prepareDataDir } from "../files/private.ts";
import { acksIn } from "../folds/acks.ts";
import { Ledger } from "../ledger/ledger.ts";
import type { AlertSettings, Destination } from "../model/settings.ts";
import type { Shift } from "../model/shift.ts";
import { MINUTE, SECOND } from "../model/time.ts";
import { coalescing } from "../monitor/follow.ts";
import { plain } from "../text/plain.ts";
import { decide } from "./decide.ts";
import { deliver, redeliver } from "./deliver.ts";
import { concealer, urlIn } from "./environment.ts";
import { folding } from "./folding.ts";
import { type History, deliveryEntry, historyOf } from "./history.ts";
import { compose } from "./message.ts";
import { isBlind, shiftFor } from "./news.ts";
import { exchange } from "./post.ts";
import { senderFor } from "./senders.ts";

/** Takes each shift as it is judged, with the settings then in force. */
export type Alerter = (shift: Shift, settings: AlertSettings) => void;

const HEARTBEAT = MINUTE;
/** How often a second watch looks whether the first has ended. */
const STAND_BY = 2 * SECOND;
const OWN_ROWS = new Set(["alert", "delivery", "ack"]);

/** Holds the lock until the process ends. Two watches poll at different moments, and by turns would contradict each other. */
function takeLead(dataDir: string): Promise<boolean> {
  prepareDataDir(dataDir);
  return new Promise((resolve, reject) => {
    withLock(join(dataDir, "alerts.lock"), { waitMs: 0, holder: "another watch" }, () => {
      resolve(true);
      return new Promise(() => {});
    }).catch((error: unknown) => (error instanceof ForemanError ? resolve(false) : reject(error)));
  });
}

function troubleIn({ last, refusal }: History): string | undefined {
  if (refusal !== undefined) return `${refusal}. Mend it, then run \`foreman alerts test\`.`;
  const { state, reason, retryAt } = last ?? {};
  if (state !== "retry" && state !== "uncertain") return undefined;
  return `${reason}. ${retryAt ? "It will be tried again." : "The message may be lost."}`;
}

/** `report` is given all that is wrong, whenever that changes. */
export function createAlerter(dataDir: string, report: (troubles: string[]) => void): Alerter {
  const ledger = new Ledger(dataDir);
  const readRows = folding(ledger, (rows) => rows.filter(({ type }) => OWN_ROWS.has(type)));
  const startedAt = Date.now();
  const troubles = new Map<string, string>();
  const workers = new Map<string, () => void>();
  const blindSince = new Map<string, number>();
  let latest: { shift: Shift; settings: AlertSettings };
  let leads: Promise<boolean> | undefined;
  let beatAt = -Infinity;

  function note(subject: string, trouble: string | undefined): void {
    if (troubles.get(subject) === trouble) return;
    if (trouble === undefined) troubles.delete(subject);
    else troubles.set(subject, trouble);
    report([...troubles].map(([what, text]) => plain(`${what}: ${text}`)));
  }

  /** Gives a job a loop of its own, so that a slow one holds up no other. It answers with when to call it again. */
  function wake(subject: string, job: () => Promise<number | undefined>): void {
    let timer: NodeJS.Timeout | undefined;
    const worker: () => void =
      workers.get(subject) ??
      coalescing(async () => {
        clearTimeout(timer);
        try {
          const delay = await job();
          if (delay !== undefined) timer = setTimeout(worker, Math.min(delay, MINUTE));
        } catch (failure) {
          const { error, fix } = explain(failure);
          note(subject, `${error}. ${fix}`);
        }
      });
    workers.set(subject, worker);
    worker();
  }

  async function lead(): Promise<boolean> {
    let isLeading = false;
    try {
      isLeading = await (leads ??= takeLead(dataDir));
    } finally {
      if (!isLeading) leads = undefined;
    }
    note("alerts", isLeading ? undefined : "another watch sends them. This one takes over when it ends.");
    return isLeading;
  }

  async function serve(subject: string, name: string, destination: Destination): Promise<number | undefined> {
    const route = { ledger, name, send: senderFor(destination, process.env) };
    if (!(await lead())) return STAND_BY;
    const rows = await readRows();
    const history = historyOf(rows, name, startedAt);
    note(subject, troubleIn(history));

    const now = Date.now();
    const { settings } = latest;
    const shift = shiftFor(destination, latest.shift);
    const conceal = concealer(settings, process.env);
    const times = { now, startedAt, blindSince: blindSince.get(name) };
    const step = decide({ shift, settings, destination, history, acks: acksIn(rows), ...times });
    if (step.do === "nothing") return undefined;
    if (step.do === "wait") return step.until - now;
    if (step.do === "send")
      await deliver({ ...route, conceal }, step.news, compose(step.news, conceal(shift), destination));
    else if (step.do === "retry") await redeliver({ ...route, conceal }, step.delivery);
    else await ledger.append(deliveryEntry(step.delivery));
    return 0;
  }

  /** A watch that cannot send as configured gives no heartbeat, so that somebody comes to look. */
  async function beat(): Promise<number | undefined> {
    const { heartbeat, destinations = {} } = latest.settings;
    if (!heartbeat) return undefined;
    const url = urlIn(heartbeat.urlEnv, process.env);
    const left = beatAt + HEARTBEAT - performance.now();
    if (left > 0) return left;
    for (const destination of Object.values(destinations)) senderFor(destination, process.env);
    const rows = await readRows();
    const refusing = Object.keys(destinations).find((name) => historyOf(rows, name, startedAt).refusal !== undefined);
    if (refusing) throw new ForemanError(`${refusing} refuses its alerts`, "It resumes once a message gets there.");
    beatAt = performance.now();
    note("no heartbeat", (await exchange(url)).reason);
    return HEARTBEAT;
  }

  return (shift, settings) => {
    latest = { shift, settings };
    wake("no heartbeat", beat);
    for (const [name, chosen] of Object.entries(settings.destinations ?? {})) {
      if (isBlind(shiftFor(chosen, shift))) blindSince.set(name, blindSince.get(name) ?? Date.now());
      else blindSince.delete(name);
      const subject = `alerts to ${name}`;
      wake(subject, async () => {
        const destination = latest.settings.destinations?.[name];
        if (destination) return serve(subject, name, destination);
        note(subject, undefined);
        return undefined;
      });
    }
  };
}
