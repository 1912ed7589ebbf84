import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { CATALOG } from "../../templates/agents/index.ts";
import { ALIASES } from "../core/aliases.ts";
import { UsageError } from "../core/errors.ts";
import { didYouMean } from "../core/nearest.ts";
import { packageFile } from "../core/package-file.ts";
import type { Target } from "../core/scope.ts";
import { readTemplate } from "./templates/read.ts";
import { shippedTemplate } from "./templates/shipped.ts";
import { AGENT_NAME, invalidTemplate, type Template } from "./templates/template.ts";

/** Our templates and a team's own, which win where a name is in both. */
export class Catalog {
  readonly #team = new Map<string, string>();

  /** `folder` is from the project; by default `agent-templates` in the target's `.claude` folder. */
  constructor(target: Target, folder?: string) {
    const home =
      folder === undefined ? join(target.claudeDir, "agent-templates") : resolve(target.projectDir, folder);
    for (const file of existsSync(home) ? readdirSync(home).sort() : []) {
      const stem = file.match(/^([^.].*)\.ya?ml$/i)?.[1];
      if (stem === undefined) continue;
      if (!AGENT_NAME.test(stem))
        throw invalidTemplate(join(home, file), "its name may hold only letters, digits, - and _.");
      this.#team.set(stem, join(home, file));
    }
  }

  names(): string[] {
    return [...new Set([...CATALOG, ...this.#team.keys()])];
  }

  /** The entry that a name or alias, in any case, stands for. It reads no template. */
  findName(typed: string): string | undefined {
    const names = this.names();
    if (names.includes(typed)) return typed;
    return (
      names.find((known) => known.toLowerCase() === typed.toLowerCase()) ?? ALIASES.get(typed.toLowerCase())
    );
  }

  nameOf(typed: string): string {
    const name = this.findName(typed);
    if (name !== undefined) return name;
    throw new UsageError(
      "unknown-agent",
      `The catalog has no agent named "${typed}".${didYouMean(typed, [...this.names(), ...ALIASES.keys()])}`,
      "create-agent catalog lists them; create-agent new writes one of your own.",
    );
  }

  get(typed: string): Template {
    const name = this.nameOf(typed);
    const file = this.#team.get(name) ?? packageFile(`templates/agents/${name}.yaml`);
    const isTeam = this.#team.has(name);
    return { ...(isTeam ? readTemplate(file) : shippedTemplate(name)), name, file, isTeam };
  }
}
