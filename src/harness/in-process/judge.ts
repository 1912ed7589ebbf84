import { gitAsker } from "../../core/ask-git.ts";
import { type Checkout, findCheckout } from "../../core/checkout.ts";
import { remembered } from "../../core/remembered.ts";
import { withSteadyDisk } from "../../core/steady-disk.ts";
import { DEADLINE_SECONDS, withDeadline } from "../../hooks/runtime/deadline.ts";
import { type Call as HookCall, toolCall } from "../../hooks/runtime/payload.ts";
import type { Harness } from "../harness.ts";
import { type Hold, holdsOn } from "./holds.ts";
import { failedStop, loadHold, type Stop, type StopsOf } from "./stop.ts";

/** A call to a tool, with all of its input. */
export interface ToolCall {
  tool: string;
  input: Record<string, unknown>;
  /** Absolute. */
  cwd: string;
  agent?: string;
  /** The branch to take as checked out in `cwd`. Default: the one that is. */
  branch?: string;
}

/** Sessions repeat their calls. These bound what is kept of the answers. */
export const REMEMBERED_CALLS = 20_000;
const REMEMBERED_LENGTH = 4000;
const SLICE_MS = 100;
const SHOW_BRANCH = "branch --show-current";

const loaded = remembered(loadHold);

/** The same for calls that get the same answer. Undefined for one that is too long to keep. */
export function keyOf({ tool, agent, cwd, branch, input }: ToolCall): string | undefined {
  const key = JSON.stringify([tool, agent, cwd, branch, input]);
  return key.length <= REMEMBERED_LENGTH ? key : undefined;
}

function once<Value>(values: Map<string, Value>, key: unknown[], make: () => Value): Value {
  const text = key.join("\0");
  if (!values.has(text)) values.set(text, make());
  return values.get(text) as Value;
}

/**
 * Judges calls by the kit's guards in this process, with the package's code and the repo's policies and rules.
 * It starts nothing but git, and asks it each question once.
 */
export class KitJudge {
  readonly #harness: Pick<Harness, "setup" | "hooks">;
  readonly #holds = new Map<string, Promise<Hold[]>>();
  readonly #checkouts = new Map<string, Checkout>();
  readonly #answers = new Map<string, Stop[]>();
  readonly #git = gitAsker();

  constructor(harness: Pick<Harness, "setup" | "hooks">) {
    this.#harness = harness;
  }

  holds({ tool, agent }: Pick<ToolCall, "tool" | "agent">): Promise<Hold[]> {
    const { setup, hooks } = this.#harness;
    return once(this.#holds, [tool, agent], () => holdsOn(setup, hooks, tool, agent));
  }

  #checkout(call: ToolCall, folder: string): Checkout {
    const { cwd, branch } = call;
    return once(this.#checkouts, [cwd, branch, folder], () => ({
      ...findCheckout(call, folder, { ...process.env, CLAUDE_PROJECT_DIR: this.#harness.setup.dir }),
      git: (at, ...args) => (branch && args.join(" ") === SHOW_BRANCH ? branch : this.#git(at, ...args)),
    }));
  }

  /** What objects to each call, among `holds` or else all that hold its caller. */
  async stopsOfEach(calls: ToolCall[], holds?: Hold[]): Promise<Stop[][]> {
    const answers: Stop[][] = [];
    const waiting: { hold: Hold; stopsOf: StopsOf; call: ToolCall; asked: HookCall; stops: Stop[] }[] = [];
    for (const call of calls) {
      const { tool, input, cwd, agent } = call;
      const asked = toolCall(tool, input, cwd, agent);
      const key = holds ? undefined : keyOf(call);
      const known = key && this.#answers.get(key);
      const stops = known || [];
      answers.push(stops);
      if (known) continue;
      if (key && this.#answers.size < REMEMBERED_CALLS) this.#answers.set(key, stops);
      for (const hold of holds ?? (await this.holds(call)))
        waiting.push({ hold, stopsOf: await loaded(hold), call, asked, stops });
    }
    let at = 0;
    // Setting a deadline costs more than most answers do, so each serves many.
    const answerSome = () => {
      const until = Date.now() + SLICE_MS;
      for (let next = waiting[at]; next && Date.now() < until; next = waiting[++at]) {
        const { hold, stopsOf, call, asked, stops } = next;
        stops.push(...stopsOf(asked, this.#checkout(call, hold.folder)));
      }
    };
    while (at < waiting.length) {
      try {
        withSteadyDisk(() => withDeadline(DEADLINE_SECONDS, answerSome));
      } catch (error) {
        const failed = waiting[at++];
        failed?.stops.push(failedStop(failed.hold, error));
      }
    }
    return answers;
  }

  async stops(call: ToolCall, holds?: Hold[]): Promise<Stop[]> {
    return (await this.stopsOfEach([call], holds)).flat();
  }
}
