// What an agent asks leave to do, and may not unasked. A person is shown one request at a time.
import pLimit from "p-limit";
import type { Reply, Wish } from "./inbox.ts";
import { describeRequest } from "./permissions.ts";
import type { Move } from "./shop.ts";
import type { Transcript } from "./transcript.ts";
import type { Request } from "./worker.ts";

interface Pending {
  id: string;
  what: string;
  close: (status: "answered" | "dismissed", words: string, allow: boolean) => Promise<void>;
}

export class Requests {
  readonly #inTurn = pLimit(1);
  readonly #transcript: Transcript;
  readonly #record: (move: Move) => Promise<void>;
  #pending: Pending | undefined;

  constructor(transcript: Transcript, record: (move: Move) => Promise<void>) {
    this.#transcript = transcript;
    this.#record = record;
  }

  get isWaiting(): boolean {
    return this.#pending !== undefined;
  }

  /** A request lasts until a person answers, or the agent takes it back. */
  ask(request: Request, withdrawn: AbortSignal): Promise<boolean> {
    return this.#inTurn(async () => {
      if (withdrawn.aborted) return false;
      const what = describeRequest(request);
      const entry = { kind: "approval", by: "bot", text: request.title, command: what } as const;
      const id = this.#transcript.write({ ...entry, status: "open" });
      const closed = new Promise<boolean>((resolve) => {
        this.#pending = {
          id,
          what,
          close: async (status, words, allow) => {
            if (this.#pending?.id !== id) return;
            this.#pending = undefined;
            // The decision is in the ledger before the agent hears it.
            await this.#record({ state: "running", reason: `${words}: ${what}` });
            this.#transcript.write({ ...entry, id, status });
            this.#transcript.notice(`${words}: ${what}`);
            resolve(allow);
          },
        };
      });
      const close = this.#pending?.close;
      withdrawn.addEventListener("abort", () => void close?.("dismissed", "Withdrawn", false));
      await this.#record({ state: "waiting", reason: `Request ${id}: ${what}` });
      return closed;
    });
  }

  async answer({ allow, request }: Wish & { type: "answer" }): Promise<Reply> {
    const pending = this.#pending;
    if (!pending) return { ok: false, words: "it is asking for nothing" };
    if (request !== undefined && request !== pending.id)
      return {
        ok: false,
        words: `request ${request} is not the one that waits, which is ${pending.id}: ${pending.what}`,
      };
    await pending.close("answered", allow ? "Approved" : "Denied", allow);
    return { ok: true, words: pending.what };
  }

  /** For when the agent has ended. */
  async withdraw(): Promise<void> {
    this.#inTurn.clearQueue();
    await this.#pending?.close("dismissed", "Withdrawn", false);
  }
}
