import type { LocalSetup } from "./crew.ts";

/** The agents that foreman knows, with who makes each. */
export const AGENT_VENDORS = new Map([
  ["codex", "openai"],
  ["opencode", "opencode"],
  ["claude", "anthropic"],
  ["grok", "xai"],
]);

/** Words in a model's name that show who made it. */
const MAKERS = Object.entries({
  openai: /\b(?:openai|(?:chat)?gpt|codex|o[1-9]\b)/,
  anthropic: /\b(?:anthropic|claude|opus|sonnet|haiku)/,
  xai: /\b(?:x-?ai\b|grok)/,
  google: /\b(?:gemini|gemma)/,
  deepseek: /\bdeepseek/,
  mistral: /\b(?:mistral|mixtral|codestral|devstral|magistral)/,
  alibaba: /\bqwen/,
  moonshot: /\b(?:moonshot|kimi)/,
  meta: /\b(?:code)?llama(?![.-]?cpp)/,
  zhipu: /\bglm/,
});

/** Whose work it is: the agent's vendor, and the model's maker where its name shows one. */
export function vendorsOf({ agent, model = "" }: Pick<LocalSetup, "agent" | "model">): string[] {
  const name = model.toLowerCase().replaceAll("_", "-");
  const makers = MAKERS.filter(([, words]) => words.test(name)).map(([maker]) => maker);
  return [...new Set([AGENT_VENDORS.get(agent.toLowerCase()) ?? agent.toLowerCase(), ...makers])];
}
