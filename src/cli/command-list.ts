/** Each name is a file in commands/. This is also the order of `--help`. */
export const COMMANDS = {
  catalog: "list the agents and hooks that can be added",
  init: "propose and add the agents that suit this repo",
  new: "write an agent of your own",
  edit: "change an agent that exists",
  hook: "add a hook from the kit, or start a custom one",
  chain: "link agents into a flow, with a coordinator that follows it",
  skill: "add a skill that lets Claude create and improve agents",
  test: "run hook cases as wired; --live asks the real client",
  try: "see what the hooks make of one call, without running it",
  check: "find what will not load, fire or hold",
  list: "list the agents that Claude Code would load",
  show: "show one agent or chain in full",
  update: "bring generated files up to date, keeping your edits",
  remove: "take out what was added",
  export: "write agents in another tool's format",
};

export type CommandName = keyof typeof COMMANDS;
