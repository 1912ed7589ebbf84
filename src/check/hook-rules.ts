import type { Rule } from "./rule.ts";
import { absoluteHookPath } from "./rules/absolute-hook-path.ts";
import { adviceUnseen } from "./rules/advice-unseen.ts";
import { allowsTooMuch } from "./rules/allows-too-much.ts";
import { bashism } from "./rules/bashism.ts";
import { blockReasonOnStdout } from "./rules/block-reason-on-stdout.ts";
import { devStdin } from "./rules/dev-stdin.ts";
import { execFormNotExpanded } from "./rules/exec-form-not-expanded.ts";
import { gateCannotBlock } from "./rules/gate-cannot-block.ts";
import { gnuOnly } from "./rules/gnu-only.ts";
import { guardCannotBlock } from "./rules/guard-cannot-block.ts";
import { guardExitOne } from "./rules/guard-exit-one.ts";
import { guardFailsOpen } from "./rules/guard-fails-open.ts";
import { guardOnlyInFrontmatter } from "./rules/guard-only-in-frontmatter.ts";
import { hookEventName } from "./rules/hook-event-name.ts";
import { hookOptionIgnored } from "./rules/hook-option-ignored.ts";
import { hookSkipsAgent } from "./rules/hook-skips-agent.ts";
import { ifNeverMatches } from "./rules/if-never-matches.ts";
import { inputLost } from "./rules/input-lost.ts";
import { inputMangled } from "./rules/input-mangled.ts";
import { invalidDecision } from "./rules/invalid-decision.ts";
import { jqUnchecked } from "./rules/jq-unchecked.ts";
import { matcherMissesTool } from "./rules/matcher-misses-tool.ts";
import { matcherNeverFires } from "./rules/matcher-never-fires.ts";
import { moduleType } from "./rules/module-type.ts";
import { npxOnEveryCall } from "./rules/npx-on-every-call.ts";
import { outputFieldMisplaced } from "./rules/output-field-misplaced.ts";
import { patternGuard } from "./rules/pattern-guard.ts";
import { phantomEnvVar } from "./rules/phantom-env-var.ts";
import { relativeHookPath } from "./rules/relative-hook-path.ts";
import { relativePathTest } from "./rules/relative-path-test.ts";
import { scriptCrlf } from "./rules/script-crlf.ts";
import { scriptMissing } from "./rules/script-missing.ts";
import { scriptNotExecutable } from "./rules/script-not-executable.ts";
import { scriptShebang } from "./rules/script-shebang.ts";
import { scriptUnreadable } from "./rules/script-unreadable.ts";
import { shellSyntax } from "./rules/shell-syntax.ts";
import { slowMatcher } from "./rules/slow-matcher.ts";
import { stopHookLoop } from "./rules/stop-hook-loop.ts";
import { textAroundJson } from "./rules/text-around-json.ts";
import { timeoutMilliseconds } from "./rules/timeout-milliseconds.ts";
import { unescapedJson } from "./rules/unescaped-json.ts";
import { unquotedProjectDir } from "./rules/unquoted-project-dir.ts";
import { wrongInputField } from "./rules/wrong-input-field.ts";

/** The rules that look only at hooks. They are not loaded for a repo that has none. */
export const HOOK_RULES: Rule[] = [
  hookOptionIgnored,
  guardOnlyInFrontmatter,
  hookSkipsAgent,
  matcherNeverFires,
  slowMatcher,
  matcherMissesTool,
  ifNeverMatches,
  timeoutMilliseconds,
  guardCannotBlock,
  guardFailsOpen,
  scriptMissing,
  scriptUnreadable,
  scriptNotExecutable,
  scriptCrlf,
  scriptShebang,
  moduleType,
  shellSyntax,
  bashism,
  gnuOnly,
  absoluteHookPath,
  relativeHookPath,
  unquotedProjectDir,
  execFormNotExpanded,
  npxOnEveryCall,
  phantomEnvVar,
  wrongInputField,
  inputLost,
  devStdin,
  inputMangled,
  relativePathTest,
  patternGuard,
  jqUnchecked,
  guardExitOne,
  gateCannotBlock,
  allowsTooMuch,
  adviceUnseen,
  unescapedJson,
  blockReasonOnStdout,
  outputFieldMisplaced,
  hookEventName,
  invalidDecision,
  textAroundJson,
  stopHookLoop,
];
