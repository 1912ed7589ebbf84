import { expect, test } from "vitest";
import { forCmd } from "../../../src/core/windows/start.ts";

test.each([
  ["npm test -- src/a.test.ts", "npm test -- src/a.test.ts"],
  ["./gradlew test", ".\\gradlew test"],
  ["cd 'my api' && .venv/bin/pytest tests/unit", 'cd "my api" && .venv\\Scripts\\pytest tests/unit'],
  [`node -e "console.log('a')"`, `node -e "console.log('a')"`],
])("%s is given to cmd.exe as %s", (command, line) => expect(forCmd(command)).toBe(line));
