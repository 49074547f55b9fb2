// Whoever carries a workflow on holds its kernel lock, as a run's supervisor does.
import { join } from "node:path";

export const workflowsDir = (dataDir: string): string => join(dataDir, "workflows");

export const workflowLock = (dataDir: string, id: string): string => join(workflowsDir(dataDir), `${id}.lock`);
