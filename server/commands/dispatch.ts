import { ForemanError, refuse } from "../errors.ts";
import { suggest } from "../files/problems.ts";
import { typedName, typedScope } from "../grants/typed.ts";
import { openCrewroom } from "../runs/chat.ts";
import { dispatch } from "../runs/dispatch.ts";
import { assertCurrent } from "../spec/change.ts";
import { entryIn, parseId } from "../spec/list.ts";
import { readList } from "../spec/store.ts";
import { bullets, prose } from "../terminal/parts.ts";
import { localMember, localMembers, openSite } from "../workspace/site.ts";
import { type Flags, monitorOptionsOf, requireWorkspace } from "./context.ts";
import { sessionOf } from "./session.ts";
import { invocationOf, tell } from "./tell.ts";

interface DispatchFlags extends Flags {
  spec?: string | false;
  namesSpec?: true;
  waivesSpec?: true;
  service?: string;
  scope?: string;
  approve?: boolean;
  repo?: string;
  detach?: boolean;
}

async function specOf(flags: DispatchFlags) {
  if (flags.namesSpec === flags.waivesSpec) {
    throw refuse(
      "a task needs either --spec ID or --no-spec",
      [],
      "Nothing was sent. A spec entry says what done means: see `foreman spec add`.",
    );
  }
  if (typeof flags.spec !== "string") return undefined;
  const entry = entryIn(await readList(await requireWorkspace(flags)), parseId(flags.spec));
  assertCurrent(entry);
  return entry;
}

function accessOf({ service, scope }: DispatchFlags) {
  if (service === undefined && scope === undefined) return undefined;
  if (service === undefined || scope === undefined)
    throw new ForemanError("the gate needs both --service and --scope", "Give both, or neither.");
  return { service: typedName("--service", service), scope: typedScope(scope) };
}

export async function run(flags: DispatchFlags, bot: string, typed: string): Promise<number> {
  const task = typed.trim();
  if (!task) throw new ForemanError("the task is empty", "Say what the bot is to do.");
  const order = {
    bot,
    task,
    spec: await specOf(flags),
    access: accessOf(flags),
    approve: flags.approve ?? false,
    now: monitorOptionsOf(flags).now ?? Date.now(),
  };
  const site = openSite(await requireWorkspace(flags));
  const member = localMember(site, bot);
  if (member) return (await import("./run-work.ts")).dispatchLocal(flags, site, member, order);
  const names = localMembers(site).map(({ name }) => name);
  if (flags.repo !== undefined || flags.detach) {
    throw new ForemanError(
      `--repo and --detach are for local members, and "${bot}" is none`,
      suggest(bot, names, "Leave them out."),
    );
  }
  const room = await sessionOf(flags)
    .then(openCrewroom)
    .catch((error: unknown) => {
      const hint = suggest(bot, names, "");
      if (!hint || !(error instanceof ForemanError)) throw error;
      throw new ForemanError(
        `"${bot}" is no local member, and ${error.message}`,
        `${hint} If not: ${error.fix}`,
        error,
      );
    });
  const result = await dispatch(room, order);

  const foreman = invocationOf(flags);
  const sent = result.state !== "failed" && result.state !== "uncertain";
  const words = ({ run: id, name, state, reason }: typeof result) => {
    if (sent) return `Sent to ${name} as run ${id}.\nWhen it reports: ${foreman} verify ${id}`;
    if (state === "failed") return `Run ${id} failed: the task did not reach ${name}: ${reason}`;
    return `Run ${id} is uncertain: ${reason}\nDo not send it again. \`${foreman} run show ${id}\` looks for it in the chat.`;
  };
  return tell(
    flags,
    result,
    (shown, pen) => [bullets(shown.warnings, pen, "!").map(pen.style.warn), prose(words(shown), pen)],
    sent ? 0 : 1,
  );
}
