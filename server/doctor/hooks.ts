import { quote, suggest } from "../files/problems.ts";
import { variableFaults } from "../ingress/hooks.ts";
import { type Crew, nameKey } from "../model/crew.ts";
import type { DeclaredHook } from "../model/settings.ts";
import type { Check } from "./check.ts";

function routineFaults({ bot, routine }: DeclaredHook, crews: Crew[]): { fault: string; fix: string }[] {
  if (bot === undefined || routine === undefined) return [];
  const bots = crews.flatMap((crew) => crew.bots);
  const declared = bots.find(({ name }) => nameKey(name) === nameKey(bot));
  if (declared?.routines.some(({ name }) => nameKey(name) === nameKey(routine))) return [];
  const [what, typed, known] = declared
    ? [`a routine ${quote(routine)} for ${quote(bot)}`, routine, declared.routines]
    : [`the bot ${quote(bot)}`, bot, bots];
  const names = known.map(({ name }) => name);
  return [
    { fault: `no crew declares ${what}`, fix: suggest(typed, names, "Declare it in crews/, or correct the hook.") },
  ];
}

/** Warnings only: the server may well run with another environment than this shell's. */
export function checkHooks(hooks: Record<string, DeclaredHook>, crews: Crew[], env: NodeJS.ProcessEnv): Check[] {
  return Object.entries(hooks).flatMap(([name, hook]): Check[] => {
    const faults = [...variableFaults(hook, env), ...routineFaults(hook, crews)];
    if (faults.length === 0) return [{ name: "hooks", status: "ok", detail: `"${name}" is ready (${hook.signature})` }];
    return faults.map(({ fault, fix }) => ({ name: "hooks", status: "warn", detail: `for "${name}", ${fault}`, fix }));
  });
}
