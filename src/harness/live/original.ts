import { join, parse } from "node:path";
import type { Agent, SkippedAgent } from "../../client/agent.ts";
import type { Settings } from "../../client/settings.ts";
import { writeAccess } from "../../client/write-access.ts";
import { UserError } from "../../core/errors.ts";
import { isInside, pathFrom } from "../../core/paths.ts";
import type { Scope } from "../../core/scope.ts";
import { mayBlock } from "../../inspect/guards.ts";
import { loadRepo } from "../../inspect/repo.ts";
import { type Guard, groupGuards } from "./guards.ts";

/** What is under test, where it really is. */
export interface Original {
  scope: Scope;
  /** The project, or the user's configuration folder. */
  dir: string;
  /** The folder in `dir` that holds agents and settings. */
  claude: ".claude" | ".";
  agents: Agent[];
  skipped: SkippedAgent[];
  settings: Settings[];
  guards: Guard[];
  /** By agent, the tools that may write and that no guard holds. */
  unheld: Map<string, string[]>;
  /** Faults in settings that turn hooks off. */
  problems: string[];
}

/** The name that a skipped file was meant to have. Undefined for a file such as a README. */
export function intendedName({ file, frontmatter, reason }: SkippedAgent): string | undefined {
  const name = frontmatter?.data.name;
  if (typeof name === "string" && name) return name;
  const isOtherFile = reason.code === "no-frontmatter" && !/CR alone|UTF/.test(reason.message);
  return isOtherFile ? undefined : parse(file).name;
}

/** `filter` keeps the agents whose name holds one of its texts. Finding nothing to test is an error. */
export async function readOriginal(project: string, scope: Scope, filter: string[]): Promise<Original> {
  const repo = await loadRepo(project, scope);
  const dir = scope === "user" ? repo.claudeDir : project;
  const agentsDir = join(repo.claudeDir, "agents");
  const isWanted = (name: string | undefined, file: string) =>
    name !== undefined &&
    isInside(agentsDir, file) &&
    (filter.length === 0 || filter.some((part) => name.toLowerCase().includes(part.toLowerCase())));
  const agents = repo.agents.filter((agent) => !agent.overriddenBy && isWanted(agent.name, agent.file));
  const skipped = repo.skipped.filter((agent) => isWanted(intendedName(agent), agent.file));
  const settings = repo.settings.filter(({ source }) => source !== "plugin");
  const guards = groupGuards(
    [...settings, ...agents].flatMap(({ hooks }) => hooks),
    ({ handler }) => repo.hooks.every((hook) => hook.handler !== handler || mayBlock(hook)),
  );

  if (agents.length + skipped.length === 0) {
    if (filter.length > 0) {
      const message = `No agent's name holds ${filter.join(" or ")}.`;
      throw new UserError("no-agents", message, "See them with: create-agent list");
    }
    if (!guards.some(({ sessionWide }) => sessionWide)) {
      throw new UserError(
        "no-agents",
        `There is no agent in ${agentsDir}.`,
        "Add one: create-agent reviewer",
      );
    }
  }
  const problems = settings.flatMap((file) => {
    const [path, fault] = [pathFrom(dir, file.file), file.dropped[0]];
    if (fault) return `${path}:${fault.line}: the client drops the whole file: ${fault.message}`;
    return file === repo.setup.hooksDisabledBy ? `${path}: disableAllHooks turns every hook off` : [];
  });
  return {
    scope,
    dir,
    claude: scope === "user" ? "." : ".claude",
    agents,
    skipped,
    settings,
    guards,
    unheld: new Map(
      agents.map((agent) => [
        agent.name,
        writeAccess(repo.setup, agent).tools.flatMap(({ tool, held }) => (held ? [] : tool)),
      ]),
    ),
    problems,
  };
}
