// When to steer a silent agent, and when to stop it. Pure: it counts the time that it is told of.

export interface Patience {
  silentMs: number;
  /** From the steer to the stop. */
  steerMs: number;
  deadlineMs: number;
}

export class Watchdog {
  readonly #patience: Patience;
  #worked = 0;
  #silent = 0;
  #hasSteered = false;

  constructor(patience: Patience) {
    this.#patience = patience;
  }

  /** A new attempt has its own steer, and what is left of the deadline. */
  restart(): void {
    this.#silent = 0;
    this.#hasSteered = false;
  }

  stir(): void {
    this.#silent = 0;
  }

  /** `ms` more have gone by. Time spent waiting on a person is not to be told. */
  pass(ms: number): "steer" | "silence" | "deadline" | undefined {
    const { silentMs, steerMs, deadlineMs } = this.#patience;
    this.#worked += ms;
    this.#silent += ms;
    if (this.#worked >= deadlineMs) return "deadline";
    if (this.#hasSteered) return this.#silent >= silentMs + steerMs ? "silence" : undefined;
    if (this.#silent < silentMs) return undefined;
    this.#hasSteered = true;
    this.#silent = silentMs;
    return "steer";
  }
}
