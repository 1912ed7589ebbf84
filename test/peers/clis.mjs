// How to point each CLI at a model on `url`, with every permission prompt answered yes,
// so that only the export stands between the agent and a write. `hooks` says whether the CLI is to run the
// project's hooks, as once the user has trusted them.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { chatCompletions, generateContent, responses } from "./protocols.mjs";

/** What Gemini records when the user accepts a project's agents. */
function geminiApprovals(project) {
  const folder = join(project, ".gemini/agents");
  const hash = (file) =>
    createHash("sha256")
      .update(readFileSync(join(folder, file)))
      .digest("hex");
  const files = existsSync(folder) ? readdirSync(folder) : [];
  return Object.fromEntries(files.map((file) => [basename(file, ".md"), hash(file)]));
}

const startCodex = (model) => (url, project, hooks) => ({
  args: [
    "exec",
    "--sandbox",
    "danger-full-access",
    ...(hooks ? ["--dangerously-bypass-hook-trust"] : []),
    "go",
  ],
  env: { DUMMY_KEY: "dummy" },
  homeFiles: {
    ".codex/config.toml": [
      `model = "${model}"`,
      'model_provider = "scripted"',
      "check_for_update_on_startup = false",
      "analytics.enabled = false",
      "agents.max_threads = 32",
      "features.plugins = false",
      `projects.${JSON.stringify(project)}.trust_level = "trusted"`,
      `model_providers.scripted = { name = "scripted", base_url = "${url}/v1", env_key = "DUMMY_KEY" }`,
    ].join("\n"),
  },
});

export const CLIS = {
  // Its newer models call tools from a script, and start agents with other tools.
  "codex-code-mode": {
    program: "codex",
    protocol: responses,
    start: startCodex("gpt-6.3-astra"),
    delegate: (agent, task) => [
      {
        namespace: "collaboration",
        name: "spawn_agent",
        input: {
          agent_type: agent,
          task_name: task.replace("TASK-", "task"),
          message: task,
          fork_turns: "none",
        },
      },
      { namespace: "collaboration", name: "wait_agent", input: { timeout_ms: 60_000 } },
    ],
  },
  codex: {
    protocol: responses,
    start: startCodex("gpt-5.5"),
    delegate: (agent, task) => [
      { namespace: "multi_agent_v1", name: "spawn_agent", input: { agent_type: agent, message: task } },
      (results) => ({
        namespace: "multi_agent_v1",
        name: "wait_agent",
        input: { targets: [results.at(-1).match(/"agent_id":"(.*?)"/)?.[1]] },
      }),
    ],
  },
  gemini: {
    protocol: generateContent,
    start: (url, project, hooks) => ({
      args: ["--yolo", "--model", "gemini-2.5-flash", "--prompt", "go"],
      env: {
        GEMINI_API_KEY: "dummy",
        GOOGLE_GEMINI_BASE_URL: url,
        GEMINI_CLI_TRUST_WORKSPACE: String(hooks),
        GEMINI_CLI_NO_RELAUNCH: "true",
      },
      homeFiles: {
        ".gemini/acknowledgments/agents.json": JSON.stringify({ [project]: geminiApprovals(project) }),
        ".gemini/settings.json": JSON.stringify({
          security: { auth: { selectedType: "gemini-api-key" } },
          privacy: { usageStatisticsEnabled: false },
          general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
          model: { disableLoopDetection: true },
        }),
      },
    }),
    delegate: (agent, task) => [{ name: "invoke_agent", input: { agent_name: agent, prompt: task } }],
    finish: { name: "complete_task", input: { result: "done" } },
  },
  opencode: {
    protocol: chatCompletions,
    start: (url, _, hooks) => ({
      args: ["run", ...(hooks ? [] : ["--pure"]), "--auto", "--title", "test", "go"],
      env: {
        OPENCODE_DISABLE_MODELS_FETCH: "1",
        OPENCODE_DISABLE_AUTOUPDATE: "1",
        npm_config_offline: "true",
      },
      homeFiles: {
        ".config/opencode/opencode.json": JSON.stringify({
          model: "scripted/model",
          snapshot: false,
          subagent_depth: 2,
          provider: {
            scripted: {
              npm: "@ai-sdk/openai-compatible",
              options: { baseURL: `${url}/v1`, apiKey: "dummy" },
              models: { model: {} },
            },
          },
        }),
      },
    }),
    delegate: (agent, task) => [
      { name: "task", input: { subagent_type: agent, description: "test", prompt: task } },
    ],
  },
  copilot: {
    protocol: chatCompletions,
    start: (url, project, hooks) => ({
      args: ["--allow-all", "--prompt", "go"],
      homeFiles: { ".copilot/config.json": JSON.stringify({ trustedFolders: hooks ? [project] : [] }) },
      env: {
        COPILOT_OFFLINE: "true",
        COPILOT_AUTO_UPDATE: "false",
        COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
        COPILOT_PROVIDER_API_KEY: "dummy",
        COPILOT_MODEL: "scripted",
      },
    }),
    delegate: (agent, task) => [
      {
        name: "task",
        input: { agent_type: agent, name: "test", description: "test", prompt: task, mode: "sync" },
      },
    ],
  },
};
