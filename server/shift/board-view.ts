import type { BoardView } from "../model/night.ts";
import { detailOf } from "./detail.ts";
import { type Inputs, judge, sceneOf } from "./judge.ts";
import { nightOf } from "./night.ts";

export interface Wanted {
  night?: boolean;
  /** The ids of the bots whose detail is wanted. */
  bots?: string[];
}

/** Judges one moment, once, and gives as much of it as each caller wants. */
export function boardViews(inputs: Inputs): (wanted: Wanted) => BoardView {
  const scene = sceneOf(inputs);
  const shift = judge(inputs, scene);
  let night: BoardView["night"];
  return (wanted) => ({
    ...shift,
    night: wanted.night ? (night ??= nightOf(scene)) : undefined,
    details: wanted.bots?.flatMap((id) => scene.bots.get(id) ?? []).map(detailOf),
  });
}
