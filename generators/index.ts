import { agentGenerator } from "./agent.ts";
import { chainGenerator } from "./chain.ts";
import type { Generator } from "./generator.ts";
import { hookGenerator } from "./hook.ts";
import { initGenerator } from "./init.ts";
import { skillGenerator } from "./skill.ts";

export const GENERATORS: Generator<never>[] = [
  agentGenerator,
  initGenerator,
  hookGenerator,
  chainGenerator,
  skillGenerator,
];
