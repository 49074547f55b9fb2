// The types of row that each fold reads. Asking for no others keeps it quick on a long ledger.

export const EFFECT_ROWS = /^effect$/;
export const SPEC_ROWS = /^spec-/;
export const RUN_ROWS = /^(?:run-|review-requested$|verdict$|effect$)/;
export const WORKFLOW_ROWS = /^workflow-/;

export const anyOf = (...kinds: RegExp[]): RegExp => new RegExp(kinds.map(({ source }) => source).join("|"));
