import { composer } from "../ecosystems/composer.ts";
import { dart } from "../ecosystems/dart.ts";
import { deno } from "../ecosystems/deno.ts";
import { mix } from "../ecosystems/mix.ts";
import { node } from "../ecosystems/node.ts";
import { python } from "../ecosystems/python.ts";
import type { Ecosystem } from "../toolchain.ts";
import { composerScripts, denoTasks, goTask, melos, pixi } from "./declared.ts";
import { just } from "./just.ts";
import { make } from "./make.ts";
import { mise } from "./mise.ts";
import { packageScripts } from "./packages.ts";
import { mage, mixAliases } from "./programs.ts";
import { hatch, pdmScripts, poe } from "./pyproject.ts";
import { nox, tox } from "./python.ts";
import type { Runner } from "./runner.ts";

/** These serve any language: where there is one, it is how the team runs the rest. */
export const TASK_RUNNERS = [just, goTask, mise, make, mage, pixi];

export const RUNNERS_OF = new Map<Ecosystem, Runner[]>([
  [node, [packageScripts]],
  [deno, [denoTasks]],
  [composer, [composerScripts]],
  [mix, [mixAliases]],
  [dart, [melos]],
  [python, [poe, pdmScripts, hatch, nox, tox]],
]);
