import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { safeId } from "../account/ids.ts";
import { toRow } from "../account/shapes.ts";
import { ForemanError } from "../errors.ts";
import { makePrivateDir, writePrivateJson } from "../files/private.ts";
import { isDraft } from "../files/whole.ts";
import type { Event } from "../model/event.ts";
import type { Agent, Observation, Thread } from "../model/observation.ts";
import { iso } from "../model/time.ts";
import { plain } from "../text/plain.ts";
import { MASK, asksForSecret } from "../text/secret-context.ts";
import { maskDeep } from "../text/secrets.ts";
import { threadFile } from "./capture.ts";
import type { Fields } from "./grok/fields.ts";
import { entryOf } from "./retained/history.ts";

const ID_FIELDS = new Set(["id", "members", "memberIds", "requestId"]);
const ANSWER_FIELDS = ["formResolution", "credentialResolution", "secretProvided", "boxResolution"];
/** What Finder and Explorer leave in a folder that looks empty. */
const LITTER = /^(?:\.DS_Store|desktop\.ini|Thumbs\.db)$/i;
/** JSON can nest deeper than the call stack. */
const MAX_DEPTH = 100;

/** Every string as it would be shown: an escape or a hidden character could split a secret past finding. */
function shown(value: unknown, field = "", depth = 0): unknown {
  if (typeof value === "string") return ID_FIELDS.has(field) ? safeId(value) : plain(value);
  if (typeof value !== "object" || value === null) return value;
  if (depth > MAX_DEPTH) return null;
  if (Array.isArray(value)) return value.map((item) => shown(item, field, depth + 1));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [plain(key), shown(item, key, depth + 1)]));
}

/** What a person gave a card. Only that it was answered is evidence, and a field's label need not say that it is secret. */
function withoutAnswers(entry: Fields, { status, text }: Event): Fields {
  const typed = ANSWER_FIELDS.filter((field) => typeof entry[field] === "object" && entry[field] !== null);
  return {
    ...entry,
    ...Object.fromEntries(typed.map((field) => [field, { status }])),
    ...(typeof entry.secretProvided === "string" && status === "answered" && { secretProvided: true }),
    ...("respondedValue" in entry && status === "answered" && asksForSecret(text) && { respondedValue: MASK }),
  };
}

function savedEntry(event: Event): object {
  const { changedAt, expirySeenAt, afterGap } = event;
  const known = (changedAt ?? expirySeenAt ?? afterGap) ? { foreman: { changedAt, expirySeenAt, afterGap } } : {};
  return { ...withoutAnswers(entryOf(event) as Fields, event), id: event.id, ...known };
}

function savedThread({ id, name, kind, members }: Agent, { events, asOf, problem, fix }: Thread): object {
  return {
    target: { id, name, isGroup: kind === "group", memberIds: members },
    transcript: { entries: events.map(savedEntry) },
    foreman: asOf !== undefined || problem ? { asOf: asOf && iso(asOf), problem, fix } : undefined,
  };
}

/** Writes an observation as a capture folder, secrets masked. An earlier capture is replaced; nothing else is. */
export function writeCapture(dir: string, observation: Observation, now: number): { threads: number; unread: number } {
  const manifest = join(dir, "capture.json");
  if (
    existsSync(dir) &&
    readdirSync(dir).some((name) => !LITTER.test(name) && !isDraft(name)) &&
    !existsSync(manifest)
  ) {
    throw new ForemanError(`${dir} holds files, and is no capture`, "Name a new or empty folder.", { exitCode: 1 });
  }
  const write = (path: string, value: unknown) => writePrivateJson(path, maskDeep(shown(value)), { durable: false });
  const roster = observation.roster ?? [];
  makePrivateDir(dir);
  // It is written last, so that a capture that was cut short cannot be read: old threads would be judged at the new time.
  rmSync(join(dir, "bots.json"), { force: true });
  write(manifest, { version: 1, capturedAt: iso(now), fixture: observation.fixture });
  makePrivateDir(join(dir, "threads"));

  const written = new Set<string>();
  for (const agent of roster) {
    const thread = observation.threads.get(agent.id);
    if (!thread?.path) continue;
    const path = threadFile(dir, agent.id);
    write(path, savedThread(agent, thread));
    written.add(path);
  }
  for (const name of readdirSync(join(dir, "threads"))) {
    const path = join(dir, "threads", name);
    if (name.endsWith(".json") && !written.has(path)) rmSync(path);
  }
  for (const kind of ["group", "bot"]) {
    write(join(dir, `${kind}s.json`), roster.filter((agent) => agent.kind === kind).map(toRow));
  }
  return { threads: written.size, unread: roster.length - written.size };
}
