// A plugin has a dispatcher of its own. All that held an agent, the session's guards included, is attached
// to that agent alone, so that the plugin holds no other caller.

import { join } from "node:path";
import { withoutCopyNumber } from "../../client/attached-policy.ts";
import { type Attachment, attachmentPath, DISPATCHER } from "../../client/attachments.ts";
import type { RowUse } from "../../client/wiring-rows.ts";
import { UserError } from "../../core/errors.ts";
import { jsonText } from "../../core/json-text.ts";
import { readRules } from "../../hooks/house-rules/read.ts";
import { RULES_FOLDER, RULES_HOOK } from "../../hooks/shared/rules-folder.ts";
import { STAMP } from "../stamp.ts";
import type { ExportedFile } from "../target.ts";
import { unusable } from "../unusable.ts";
import type { PluginScripts, Rename } from "./plugin-scripts.ts";

export class PluginAttachments {
  readonly uses: (RowUse & { agent: string })[] = [];
  readonly #attachments = new Map<string, string>();
  readonly #rules = new Map<string, { source: string; data: object; agents: Set<string> }>();
  readonly #scripts: PluginScripts;
  readonly #rename: Rename;

  constructor(scripts: PluginScripts, rename: Rename) {
    this.#scripts = scripts;
    this.#rename = rename;
  }

  add(attachment: Attachment, agent: string): void {
    const { folder, script, custom } = attachment;
    const hook = withoutCopyNumber(attachment.hook);
    const parts = custom
      ? [{ script, ...custom }]
      : this.#scripts.policiesOf(join(folder, script), attachment, agent).map((policy) => ({ policy }));
    if (parts.length === 0) return;
    this.#scripts.addWithImports(DISPATCHER, folder);
    this.#scripts.addWithImports(custom ? script : `${hook}.cjs`, folder);
    if (hook === RULES_HOOK) this.#addRules(attachment, agent);
    for (const part of parts) this.#attach(attachment, hook, this.#rename(agent), part);
  }

  files(folder: string): ExportedFile[] {
    return [
      ...[...this.#rules].map(([name, { data, agents }]) => ({
        path: join(folder, RULES_FOLDER, `${name}.json`),
        text: jsonText({ ...data, $schema: undefined, $comment: STAMP, agents: [...agents] }),
      })),
      ...[...this.#attachments].map(([path, text]) => ({ path: join(folder, path), text })),
    ];
  }

  /** An attachment has one policy, so a second one goes with a numbered copy of the hook's short entry. */
  #attach({ event, matcher, folder, custom }: Attachment, hook: string, agent: string, part: object): void {
    const text = jsonText({ $comment: STAMP, version: 1, event, matcher, ...part });
    for (let number = 1; ; number++) {
      const name = number === 1 ? hook : `${hook}.${number}`;
      const known = this.#attachments.get(attachmentPath(name, agent));
      if (known === text) return;
      if (known !== undefined) continue;
      if (!custom) this.#scripts.addCopy(`${name}.cjs`, join(folder, `${hook}.cjs`));
      this.#attachments.set(attachmentPath(name, agent), text);
      this.uses.push({ event, matcher, agent });
      return;
    }
  }

  #addRules({ folder, agent: owner }: Attachment, agent: string): void {
    for (const { name, file, text, agents, fault } of readRules(folder)) {
      if (agents ? !agents.includes(agent) : owner !== undefined) continue;
      if (fault) throw unusable("invalid-rule", `${file}: ${fault.message}`);
      const known = this.#rules.get(name) ?? {
        source: file,
        data: JSON.parse(text.trim()),
        agents: new Set(),
      };
      if (known.source !== file) {
        const message = `${known.source} and ${file} have one name, and a plugin can hold only one of them.`;
        throw new UserError("rule-clash", message, "Rename one, or export their agents to two plugins.");
      }
      known.agents.add(this.#rename(agent));
      this.#rules.set(name, known);
    }
  }
}
