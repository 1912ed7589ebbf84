// Each reads one model request, and writes one streamed answer: a tool call, or "done" without one.
const text = (content) =>
  typeof content === "string" ? content : (content ?? []).map((part) => part.text ?? "").join("\n");

export const chatCompletions = {
  read: ({ messages, tools = [] }) => ({
    tools: tools.map((tool) => (tool.function ?? tool.custom).name),
    instructions: messages.flatMap((m) => (m.role === "system" ? text(m.content) : [])).join("\n"),
    user: messages.flatMap((m) => (m.role === "user" ? text(m.content) : [])).join("\n"),
    results: messages.flatMap((m) => (m.role === "tool" ? text(m.content) : [])),
  }),
  answer(call, id) {
    const called = call && { name: call.name, arguments: JSON.stringify(call.input) };
    const delta = call
      ? { tool_calls: [{ index: 0, id, type: "function", function: called }] }
      : { content: "done" };
    const chunk = (choice) => ({ id, object: "chat.completion.chunk", choices: [{ index: 0, ...choice }] });
    return [
      chunk({ delta: { role: "assistant", ...delta } }),
      chunk({ delta: {}, finish_reason: call ? "tool_calls" : "stop" }),
    ];
  },
};

export const responses = {
  read: ({ input, tools = [] }) => ({
    tools: [...tools, ...input.flatMap((item) => item.tools ?? [])]
      .flatMap((tool) => tool.tools ?? tool)
      .map((tool) => tool.name ?? tool.type),
    instructions: input.flatMap((m) => (m.role === "developer" ? text(m.content) : [])).join("\n"),
    user: input
      .flatMap((m) =>
        m.role === "user" ? text(m.content) : m.type === "agent_message" ? JSON.stringify(m) : [],
      )
      .join("\n"),
    results: input.flatMap((m) => (m.type?.endsWith("call_output") ? text(m.output) : [])),
  }),
  answer(call, id) {
    const { name, namespace, input } = call ?? {};
    const item = !call
      ? { type: "message", role: "assistant", id, content: [{ type: "output_text", text: "done" }] }
      : typeof input === "string"
        ? { type: "custom_tool_call", call_id: id, name, input }
        : { type: "function_call", call_id: id, name, namespace, arguments: JSON.stringify(input) };
    return [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id } },
    ];
  },
};

export const generateContent = {
  read: ({ contents = [], tools = [], systemInstruction }) => ({
    tools: tools.flatMap((tool) => tool.functionDeclarations ?? []).map((tool) => tool.name),
    instructions: text(systemInstruction?.parts),
    user: contents.flatMap((m) => (m.role === "user" ? text(m.parts) : [])).join("\n"),
    results: contents
      .flatMap((m) => m.parts)
      .flatMap((part) => (part.functionResponse ? JSON.stringify(part.functionResponse.response) : [])),
  }),
  answer(call) {
    const part = call ? { functionCall: { name: call.name, args: call.input } } : { text: "done" };
    return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }];
  },
};
