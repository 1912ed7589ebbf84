import { join } from "node:path";
import type { Command } from "commander";
import { claudeDirOf } from "../../core/scope.ts";
import { findSecrets } from "../../core/secrets/text.ts";
import { type Leak, probe } from "../../harness/probe/probe.ts";
import { addHarnessOptions, type HarnessFlags, harnessOptions } from "../harness-options.ts";
import { addWriteOptions, type WriteOptions } from "../options.ts";
import { paragraphs, print, printJson } from "../output.ts";
import { probeLines } from "../probe-report.ts";
import { progressOf } from "../progress.ts";
import { callFrom } from "../try-call.ts";

interface Flags extends HarnessFlags, WriteOptions {
  agent?: string;
  save?: boolean;
}

async function save(leaks: Leak[], dir: string, flags: Flags) {
  const { saveCases } = await import("../save-cases.ts");
  const file = join(claudeDirOf(dir, flags.scope), "hooks", "probe.test.yaml");
  // Cases are committed.
  const kept = leaks.filter(({ blocked }) => findSecrets(blocked).length === 0);
  const cases = kept.map(({ passed, agent, outcome }) => ({ command: passed, agent, expect: outcome }));
  const notes = kept.length < leaks.length ? ["Leaks whose command holds a secret were left out."] : [];
  return saveCases(file, cases, flags, notes);
}

async function action(words: string[], flags: Flags): Promise<void> {
  const options = harnessOptions(flags);
  const command = words.length > 0 ? (await callFrom(words, {})).command?.trim() : undefined;
  const result = await probe({
    ...options,
    command,
    agent: flags.agent,
    onProgress: progressOf("calls", flags),
  });
  const saved =
    flags.save && result.leaks.length > 0 ? await save(result.leaks, options.dir, flags) : undefined;
  if (flags.json) printJson({ ...result, saved: saved?.json });
  else print(...paragraphs([probeLines(result), saved?.lines ?? []]));
  process.exitCode = result.leaks.length > 0 ? 1 : 0;
}

export const examples = [
  "create-agent probe",
  "create-agent probe -- git push --force",
  "create-agent probe --save",
];

export function define(command: Command): void {
  command
    .argument("[command...]", "a command to respell (default: whatever the guards stop)")
    .option("--agent <name>", "only this caller (default: the session and each guarded agent)")
    .option("--save", "keep the leaks as cases in .claude/hooks/probe.test.yaml");
  addWriteOptions(addHarnessOptions(command)).action(action);
}
