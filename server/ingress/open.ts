import { messageOf } from "../files/problems.ts";
import type { IngressSettings } from "../model/settings.ts";
import { createApp } from "./app.ts";
import type { Hook } from "./hooks.ts";
import { Inbox } from "./inbox.ts";
import { createVeil } from "./veil.ts";

export interface Ingress extends IngressSettings {
  dataDir: string;
  hooks: Hook[];
  warn: (message: string) => void;
}

/** A fault of foreman's own is reported like any other, since one delivery must not end the server. */
function wordsFor(failure: unknown): string {
  try {
    return messageOf(failure);
  } catch {
    return `${String(failure)}. This is a bug in foreman. Please report it.`;
  }
}

/** The app can be served at once: deliveries wait their turn behind the recovery of those left unfinished. */
export function openIngress({ dataDir, hooks, warn, keepMiB, ...limits }: Ingress, now = Date.now) {
  const veil = createVeil(hooks);
  const inboxes = hooks.map((hook) => new Inbox(hook, { dataDir, veil, keepMiB }));
  for (const problem of inboxes.flatMap(({ problems }) => problems)) warn(problem);
  const onFailure = (hook: string, failure: unknown) =>
    warn(`hook "${hook}" could not record a delivery: ${wordsFor(failure)}`);
  const recovered = Promise.all(
    inboxes.map((inbox) => inbox.recover().catch((failure: unknown) => onFailure(inbox.hook.name, failure))),
  );
  return { app: createApp(inboxes, { ...limits, now, onFailure }), recovered };
}
