import { fs, glob } from "zx";

/** The name, version and licence text of each package that the bundled `inputs` came from. */
export async function licenceNotices(inputs: string[]): Promise<string> {
  const folders = new Set(
    inputs.flatMap((input) => input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []),
  );
  const notices = await Promise.all(
    [...folders].map(async (folder) => {
      const { name, version, license } = await fs.readJson(`${folder}/package.json`);
      const [file] = await glob("licen[sc]e*", { cwd: folder, caseSensitiveMatch: false });
      const text = file ? await fs.readFile(`${folder}/${file}`, "utf8") : "";
      return `${name} ${version} (${license})\n\n${text.replaceAll("\r", "")}`.trim();
    }),
  );
  return notices.sort().join("\n\n");
}

export async function writeLicences(inputs: string[]): Promise<void> {
  await fs.outputFile("dist/THIRD-PARTY-LICENCES.txt", `${await licenceNotices(inputs)}\n`);
}
