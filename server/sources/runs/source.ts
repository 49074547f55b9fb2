// The workspace's own local runs and workflows as a source. A transcript is opened once a shift reaches its run.
import { join, sep } from "node:path";
import { explain } from "../../errors.ts";
import { isLocked } from "../../files/lock.ts";
import { runDir, runLock } from "../../folds/run-files.ts";
import { type LocalRun, isUnderWay } from "../../folds/runs.ts";
import { workflowLock } from "../../folds/workflow-lock.ts";
import { type Workflow, isMoving } from "../../folds/workflows.ts";
import { Ledger } from "../../ledger/ledger.ts";
import type { Crew } from "../../model/crew.ts";
import type { Session, SourceState } from "../../model/observation.ts";
import { plain } from "../../text/plain.ts";
import { stampOf } from "../reader.ts";
import { membersOf } from "./members.ts";
import { type Stint, isOpen, mayBeOpen, reaches, stintsOf } from "./stints.ts";
import { storyOf } from "./story.ts";
import { filesIn, readTranscript, shelfIn } from "./transcript.ts";
import { answeredFor, isShown, sessionOf } from "./workflows.ts";

/** The same list for as long as the ledger is unchanged. Null if it is broken. */
export type RunsAt = (cutoff?: number) => LocalRun[] | null;
type WorkflowsAt = (cutoff?: number) => Workflow[];

const BROKEN = { error: "the ledger is broken, so its runs are unknown", fix: "See `foreman audit --verify`." };

export class RunsSource {
  readonly kind = "runs";
  readonly #dataDir: string;
  readonly #runsAt: RunsAt;
  readonly #workflowsAt: WorkflowsAt;
  readonly #shelf: ReturnType<typeof shelfIn>;
  #gist = "";

  constructor(dataDir: string, runsAt: RunsAt, workflowsAt: WorkflowsAt = () => []) {
    this.#dataDir = dataDir;
    this.#runsAt = runsAt;
    this.#workflowsAt = workflowsAt;
    this.#shelf = shelfIn(dataDir);
  }

  #folderOf({ run, isCheck }: Stint): string {
    return join(runDir(this.#dataDir, run.run), isCheck ? "review" : "");
  }

  #open(runs: LocalRun[] | null): Stint[] {
    return runs?.filter(mayBeOpen).flatMap(stintsOf).filter(isOpen) ?? [];
  }

  /** A supervisor writes its last row before it lets go, so a run is lost only if it has no new row afterwards. */
  #present(): { runs: LocalRun[] | null; lost: Set<string> } {
    const unheld = this.#open(this.#runsAt()).filter(({ run }) => !isLocked(runLock(this.#dataDir, run.run)));
    const runs = this.#runsAt();
    const rows = new Set(unheld.map(({ last }) => last.seq));
    const lost = this.#open(runs).filter(({ last }) => rows.has(last.seq));
    return { runs, lost: new Set(lost.map(({ run }) => run.run)) };
  }

  /** As for runs: the last rows of those that nothing carries on, which count only if they are the last afterwards. */
  #leftAt(): number[] {
    return this.#workflowsAt()
      .filter((flow) => isMoving(flow) && !isLocked(workflowLock(this.#dataDir, flow.workflow)))
      .map(({ last }) => last.seq);
  }

  /** Says whether anything has changed that the ledger does not show: a transcript has grown, or a supervisor died. */
  refresh(): boolean {
    const before = this.#gist;
    try {
      const { runs, lost } = this.#present();
      const stamps = this.#open(runs).flatMap((stint) => filesIn(this.#folderOf(stint)).map(stampOf));
      this.#gist = [...lost, ...stamps, ...this.#leftAt()].join();
    } catch (error) {
      this.#gist = explain(error).error;
    }
    this.#shelf.tidy();
    return this.#gist !== before;
  }

  /** The members that were at a run since `from`. Whether a supervisor lived at an earlier moment is not known. */
  observe(crews: Crew[], from: number, cutoff: number): { state: SourceState; sessions: Session[] } {
    const failed = ({ error, fix }: typeof BROKEN) => ({
      state: { kind: this.kind, status: "failed", observedAt: null, error: plain(error), fix } as const,
      sessions: [],
    });
    try {
      const leftAt = cutoff === Infinity ? this.#leftAt() : [];
      const { runs, lost } = cutoff === Infinity ? this.#present() : { runs: this.#runsAt(cutoff), lost: new Set() };
      if (!runs) return failed(BROKEN);
      const [ledger, readAt] = [new Ledger(this.#dataDir).path, Date.now()];
      const flows = this.#workflowsAt(cutoff);
      const inWorkflow = answeredFor(flows);
      const stories = runs
        .flatMap((run) => stintsOf(lost.has(run.run) && isUnderWay(run) ? { ...run, isLost: true } : run))
        .map((stint) => (inWorkflow(stint) ? { ...stint, inWorkflow: true } : stint))
        // A loss keeps a card on the board for good, which for these is the workflow's.
        .filter((stint) => (stint.inWorkflow && lost.has(stint.run.run) ? stint.last.at >= from : reaches(stint, from)))
        .map((stint) => {
          const transcript = readTranscript(this.#shelf, this.#folderOf(stint), cutoff);
          return storyOf(stint, transcript, isOpen(stint) && lost.has(stint.run.run), ledger);
        });
      const sessions = [
        ...membersOf(stories, { crews, ledger, readAt }),
        ...flows
          .filter((flow) => isShown(flow, from))
          .map((flow) => sessionOf(flow, !leftAt.includes(flow.last.seq), { ledger, readAt })),
      ];
      return { state: { kind: this.kind, status: "fresh", observedAt: readAt }, sessions };
    } catch (error) {
      return failed(explain(error));
    }
  }

  /** Whether it is a coding agent's own log of a run, or of a check, which works in a folder beside the run's. */
  owns({ origin }: Session): boolean {
    if (!origin) return false;
    const { id, cwd = "" } = origin;
    return (this.#runsAt() ?? []).some(
      ({ local: { worktree }, steps }) =>
        [sep, "."].some((mark) => `${cwd}${sep}`.startsWith(`${worktree}${mark}`)) ||
        steps.some(({ session }) => session === id),
    );
  }
}
