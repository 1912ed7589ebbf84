const SPECIAL = /[{}[\]*&#!|>%@`]|: /;

/** The client's second try at YAML that does not parse: quote risky top-level values, and untab. Lines keep their numbers. */
export function repairYaml(text: string): string {
  return text
    .split(/\r?\n/)
    .map((line) => {
      const [, key, value] = /^([a-zA-Z_-]+):\s+(\S.*)$/.exec(line) ?? [];
      if (!value) return line.replace(/^\t+/, (tabs) => "  ".repeat(tabs.length));
      if (/^(?:".*"|'.*'|\[.*\])$/.test(value) || !SPECIAL.test(value)) return line;
      return `${key}: "${value.replace(/[\\"]/g, "\\$&")}"`;
    })
    .join("\n");
}
