// Small pieces that several views share.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Evidence } from "../../server/model/shift.ts";
import { STATE_WORDS, type State } from "../../server/model/state.ts";
import { html } from "../html.ts";
import { IS_SNAPSHOT } from "../state/feed.ts";
import { icon } from "./icons.ts";

export const stateLabel = (state: State) => html`<span class="state">${icon(state)}${STATE_WORDS[state]}</span>`;

/** A name keeps its own direction, and cannot turn the text around it. */
export const named = (name: string | undefined) => html`<bdi>${name || "(no name)"}</bdi>`;

/** A long path may break after any slash. */
const breakable = (text: string) => text.split(/(?<=\w\/)/).map((part, index) => [index > 0 && html`<wbr />`, part]);

/** A bot's words may hold quotation marks of their own, so a quotation ends only where foreman's sentence goes on. */
const QUOTED = /“(.*?)”(?=$| and “| \(and \d| came due)/s;

/** A summary, with the bot's own words set apart from foreman's. */
export const sentence = (summary: string) =>
  summary
    .split(QUOTED)
    .map((part, index) => (index % 2 ? html`<q dir="auto">${breakable(part)}</q>` : breakable(part)));

/** Text from the manual, in which backticks mark code. */
export const prose = (text: string) =>
  text.split("`").map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));

function Copy({ text, label, shape }: { text: string; label: string; shape: "copy" | "link" }) {
  const [outcome, setOutcome] = useState<string>();
  const say = (words: string) => {
    setOutcome(words);
    setTimeout(() => setOutcome(undefined), 1500);
  };
  const copy = async () => navigator.clipboard.writeText(text);
  const onClick = () =>
    void copy().then(
      () => say("Copied"),
      () => say("Could not copy"),
    );
  return html`<button class="tool copy" type="button" title=${label} aria-label=${label} onClick=${onClick}>
    ${icon(outcome === "Copied" ? "tick" : shape)}<span role="status">${outcome}</span>
  </button>`;
}

export const copyButton = (text: string, label: string, shape: "copy" | "link" = "copy") =>
  html`<${Copy} text=${text} label=${label} shape=${shape} />`;

export function place({ path, line }: Evidence) {
  return html`<p class="place">
    <code>${path}:${line}</code>${copyButton(`${path}:${line}`, "Copy the transcript path and line")}
  </p>`;
}

interface ListProps {
  items: unknown[];
  first: number;
  kind: string;
  draw: (item: unknown) => ComponentChildren;
}

const MORE = 100;

function List({ items, first, kind, draw }: ListProps) {
  const [count, setCount] = useState(IS_SNAPSHOT ? MORE : first);
  const rest = items.length - count;
  return html`<ul class=${kind}>
      ${items.slice(0, count).map(draw)}
    </ul>
    ${rest > 0 && html`<button class="more" type="button" onClick=${() => setCount(count + MORE)}>${rest} more</button>`}`;
}

/** A list that shows its first items, and the rest when asked. */
export const list = <T>(kind: string, items: T[], first: number, draw: (item: T) => ComponentChildren) =>
  html`<${List} kind=${kind} items=${items} first=${first} draw=${draw} />`;
