import { agentGenerator } from "./agent.ts";
import type { Generator } from "./generator.ts";

export const GENERATORS: Generator<never>[] = [agentGenerator];
