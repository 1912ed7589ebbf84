import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import { errorMessage } from "../../errors.ts";
import type { KeyPath } from "../fault.ts";
import type { YamlResult } from "./yaml-result.ts";

const OPTIONS = { uniqueKeys: false, merge: true, prettyErrors: false, logLevel: "error" } as const;

function lineOf(text: string): (path: KeyPath) => number {
  let parsed: { root: unknown; lines: LineCounter } | undefined;
  return (path) => {
    if (!parsed) {
      const lines = new LineCounter();
      parsed = { root: parseDocument(text, { ...OPTIONS, lineCounter: lines }).contents, lines };
    }
    let node = parsed.root;
    let offset = 0;
    for (const key of path) {
      const pair =
        isMap(node) && node.items.findLast((item) => isScalar(item.key) && `${item.key.value}` === key);
      const marker = pair ? pair.key : isSeq(node) && node.items[key as number];
      if (!isNode(marker)) break;
      offset = marker.range?.[0] ?? offset;
      node = pair ? pair.value : marker;
    }
    return parsed.lines.linePos(offset).line;
  };
}

export function parseFullYaml(text: string): YamlResult {
  const lineCounter = new LineCounter();
  try {
    const document = parseDocument(text, { ...OPTIONS, lineCounter });
    const [error] = document.errors;
    if (error) return { error: error.message, line: lineCounter.linePos(error.pos[0]).line };
    return { value: document.toJS(), lineOf: lineOf(text) };
  } catch (error) {
    return { error: errorMessage(error), line: 1 };
  }
}
