// Gemini CLI runs this before each tool call, from .gemini/settings.json. It turns
// the call into Claude Code's, and answers with the hooks of the whole session.
import { geminiCalls } from "./gemini-calls.ts";
import { runInProject } from "./run-adapter.ts";

// Without a terminal, Gemini waits for ever on a hook's `ask`.
const gemini = { name: "gemini", title: "Gemini CLI", canAsk: false, calls: geminiCalls };

export const answer = () => runInProject(gemini, __dirname);

if (require.main === module) answer();
