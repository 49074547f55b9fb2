import { randomBytes } from "node:crypto";

export const newRunId = (): string => `r-${randomBytes(4).toString("hex")}`;
export const newToken = (): string => randomBytes(12).toString("hex");
