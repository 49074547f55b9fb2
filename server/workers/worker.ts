// A coding agent at work, in foreman's own terms. The protocol and the vendors' habits stop behind these types.

/** How to start an agent that is installed. */
export interface Launch {
  /** codex, opencode, claude, grok, or the name that a member gives with its `command`. */
  agent: string;
  file: string;
  args: string[];
  /** Added to the environment. */
  env: Record<string, string>;
  model?: string;
}

/** Something that an agent asks leave to do. */
export interface Request {
  kind: "read" | "edit" | "execute" | "other";
  /** In the agent's words. */
  title: string;
  /** Every path that it would touch, as the agent gave them. */
  paths: string[];
  /** A line for a shell, or a program and its arguments. */
  command?: string | string[];
  cwd?: string;
}

export type Update =
  /** A piece of a message. */
  | { type: "text"; text: string }
  /** A tool call as it now stands, whole. */
  | { type: "tool"; id: string; title: string; status: "open" | "done" | "failed"; input: string; output: string }
  /** Any other sign of work, such as a thought or a plan. */
  | { type: "alive" }
  /** Trouble that the agent is itself retrying. It is no sign of work. */
  | { type: "trouble"; text: string };

/** Why a turn is over. `ended` says nothing of whether the work is done. */
export type TurnEnd =
  | { how: "ended" | "cancelled" }
  /** `retry`: the same again could go better, as after a crash or a 500, and unlike a missing login. */
  | { how: "failed"; reason: string; retry: boolean };

export interface WorkerOptions {
  launch: Launch;
  cwd: string;
  /** The whole environment, but for the launch's own. */
  env: Record<string, string>;
  /** A session to carry on. */
  session?: string;
  /** Where its processes are noted, so that another foreman can end them if this one dies. */
  processFile: string;
  onUpdate: (update: Update) => void;
  /** Whether it may, this once. `withdrawn` fires when no answer is wanted any more. */
  onRequest: (request: Request, withdrawn: AbortSignal) => Promise<boolean>;
}

export interface Worker {
  /** Never rejects. `resumed` is false when the session is new, and so knows nothing of what went before. */
  ready: Promise<{ session: string; resumed: boolean } | Extract<TurnEnd, { how: "failed" }>>;
  /** One turn. Never rejects, and settles once the worker is terminated. */
  prompt(text: string): Promise<TurnEnd>;
  /** Speaks into the running turn. False where the agent cannot be steered, or no turn is running. */
  steer(text: string): Promise<boolean>;
  /** Cancels, allows `graceMs`, then ends its whole process tree. Safe at any moment, and to repeat. */
  terminate(graceMs: number): Promise<void>;
}
