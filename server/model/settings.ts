export const INDICATOR_IDS = [
  "stall",
  "loop",
  "silent-bot",
  "waiting-on-human",
  "steps-per-task",
  "handoff-drop",
  "roster-drift",
  "quota-burn",
  "approval-wait",
  "unverified-claim",
  "vm-collision",
  "silent-routine",
] as const;

export type IndicatorId = (typeof INDICATOR_IDS)[number];

export const DEFAULT_THRESHOLDS = {
  stallMinutes: 20,
  silentHours: 12,
  loopSimilarity: 0.9,
  pingPongMessages: 12,
  handoffMinutes: 30,
  routineGraceMinutes: 90,
};

export type Thresholds = typeof DEFAULT_THRESHOLDS;

/** How one bot's checks differ from everyone's. */
export interface Tuning {
  thresholds: Partial<Thresholds>;
  ignore: IndicatorId[];
}

export const LOCAL_NAMES = { claude: "Claude Code", codex: "Codex" };

export type LocalAgent = keyof typeof LOCAL_NAMES;

export type SourceKind = "gbot" | "app" | "capture" | "runs" | LocalAgent;

export const isLocal = (kind: string): kind is LocalAgent => Object.hasOwn(LOCAL_NAMES, kind);

/** It reads the account, as against this machine. */
export const isHosted = (kind: SourceKind): boolean => kind !== "runs" && !isLocal(kind);

/** `KIND[:PATH]`, with the path made absolute. */
export interface SourceSpec {
  kind: SourceKind;
  path?: string;
}

export const SIGNATURES = ["github", "standard-webhooks"] as const;

export type Signature = (typeof SIGNATURES)[number];

/** A hook names the variables that hold its secrets. With a bot and a routine, a delivery is that routine's check-in. */
export interface DeclaredHook {
  pathSecretEnv: string;
  signature: Signature;
  signingSecretEnv: string;
  bot?: string;
  routine?: string;
}

export const DEFAULT_INGRESS = { port: 8789, maxBodyKiB: 1024, perMinute: 60, keepMiB: 64 };

export type IngressSettings = typeof DEFAULT_INGRESS;

export const DEFAULT_WORKERS = {
  cap: 2,
  caps: {} as Record<string, number>,
  retries: 1,
  deadlineMinutes: 120,
  checkMinutes: 30,
  graceSeconds: 5,
  notSecret: [] as string[],
};

export type WorkerSettings = typeof DEFAULT_WORKERS & { steerMinutes?: number };

/** The states that a finding can give. */
export const ALERT_STATES = ["waiting", "stopped", "repeating", "quiet", "flagged"] as const;

export const DEFAULT_ALERTS = { states: ALERT_STATES.slice(0, -1), gapSeconds: 60, lostSightMinutes: 5 };

/** Where alerts go. It names the variable that holds its secret. */
export type Destination = {
  states?: (typeof ALERT_STATES)[number][];
  quietHours?: { from: string; to: string };
  local?: boolean;
  gapSeconds?: number;
} & ({ type: "telegram"; tokenEnv: string; chatId: string | number } | { type: "slack" | "webhook"; urlEnv: string });

export interface AlertSettings {
  destinations?: Record<string, Destination>;
  digest?: string;
  heartbeat?: { urlEnv: string };
  lostSightMinutes?: number;
}

/** `foreman.config.json`, with its defaults filled in. */
export interface Config extends Thresholds {
  shiftHours: number;
  port: number;
  /** The most bots and groups that the account holds. */
  accountCap?: number;
  /** The account's; this machine's when the file names none. */
  timezone: string;
  ignore: IndicatorId[];
  /** Tuning by bot name or id, for bots that no crew declares. A declaration outranks it. */
  bots: Record<string, Tuning>;
  sources?: SourceSpec[];
  localSessions?: boolean;
  alerts?: AlertSettings;
  telegram?: { tokenEnv: string; chatId?: number; users?: number[]; repo?: string };
  hooks?: Record<string, DeclaredHook>;
  /** Only what differs from `DEFAULT_INGRESS`. */
  ingress?: Partial<IngressSettings>;
  workers?: Partial<WorkerSettings>;
  beads?: { program?: "br" | "bd"; dir?: string };
}
