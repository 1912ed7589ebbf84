import type { ServerResponse } from "node:http";

/** The parts of the Messages API that the client uses. */
export type Block =
  | { type: "text"; text: string }
  | { type: "tool_use"; id: string; name: string; input: object }
  | { type: "tool_result"; tool_use_id: string; content?: Content; is_error?: boolean };

type Content = string | Block[];

export interface ModelRequest {
  model: string;
  stream?: boolean;
  system?: Content;
  tools?: { name: string }[];
  messages: { role: string; content: Content }[];
}

export function blocksOf(content: Content = []): Block[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : content;
}

export function textOf(content?: Content): string {
  return blocksOf(content)
    .flatMap((block) => (block.type === "text" ? [block.text] : []))
    .join("\n");
}

let replies = 0;

export function sendReply(response: ServerResponse, request: ModelRequest, blocks: Block[]): void {
  const stop_reason = blocks.some(({ type }) => type === "tool_use") ? "tool_use" : "end_turn";
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = { id: `msg_${++replies}`, type: "message", role: "assistant", model: request.model, usage };
  if (!request.stream) {
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ ...message, content: blocks, stop_reason }));
    return;
  }
  const events = [
    { type: "message_start", message: { ...message, content: [], stop_reason: null } },
    ...blocks.flatMap(blockEvents),
    { type: "message_delta", delta: { stop_reason }, usage },
    { type: "message_stop" },
  ];
  response.setHeader("content-type", "text/event-stream");
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
}

function blockEvents(block: Block, index: number) {
  const [start, delta] =
    block.type === "tool_use"
      ? [
          { ...block, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(block.input) },
        ]
      : [
          { type: "text", text: "" },
          { type: "text_delta", text: textOf([block]) },
        ];
  return [
    { type: "content_block_start", index, content_block: start },
    { type: "content_block_delta", index, delta },
    { type: "content_block_stop", index },
  ];
}
