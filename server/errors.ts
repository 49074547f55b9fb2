/** A failure that foreman expects: what went wrong and where, and what to do about it. Shown without a stack. */
export class ForemanError extends Error {
  readonly fix: string;
  /** 1: refused. 2: could not run. */
  readonly exitCode: 1 | 2;

  constructor(message: string, fix: string, options: { exitCode?: 1 | 2; cause?: unknown } = {}) {
    super(message, { cause: options.cause });
    this.fix = fix;
    this.exitCode = options.exitCode ?? 2;
  }
}

/** The code of a failed system call, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

const FIX_BY_CODE: Record<string, string> = {
  EACCES: "Check the permissions of that path.",
  EBUSY: "Close the program that has that file open.",
  EDQUOT: "Free some disk space.",
  EEXIST: "Move the file that is in the way.",
  EISDIR: "That path is a folder, and has to be a file.",
  ENAMETOOLONG: "Use a shorter path.",
  ENOENT: "Check that the path exists.",
  ENOSPC: "Free some disk space.",
  ENOTDIR: "Part of that path is a file, and has to be a folder.",
  EPERM: "Check the permissions of that path.",
  EROFS: "Work in a folder that can be written to.",
};

/** An expected failure, or a failed system call, as cause and cure. Anything else is a bug, and is thrown on. */
export function explain(error: unknown): { error: string; fix: string } {
  if (error instanceof ForemanError) return { error: error.message, fix: error.fix };
  if (error instanceof Error && "syscall" in error) {
    return { error: error.message, fix: FIX_BY_CODE[codeOf(error) ?? ""] ?? "Check that path, then try again." };
  }
  throw error;
}

/** For what follows work that is done. To fail over it would have a person do that work again. */
export function ifPossible(tidy: () => void): void {
  try {
    tidy();
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
  }
}

/** A refusal, with each reason on a line of its own. */
export function refuse(what: string, reasons: string[] = [], fix = "Nothing was changed."): ForemanError {
  return new ForemanError([`REFUSED: ${what}`, ...reasons.map((reason) => `  ${reason}`)].join("\n"), fix, {
    exitCode: 1,
  });
}
