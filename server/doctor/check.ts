export interface Check {
  name: string;
  /** A warning leaves foreman usable. */
  status: "ok" | "warn" | "fail";
  detail: string;
  fix?: string;
}
