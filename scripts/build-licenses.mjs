import { readdirSync, readFileSync, writeFileSync } from "node:fs";

/** Writes the licences of the packages that esbuild has put into a bundle. */
export function writeLicenses(folder, { inputs }) {
  const packages = new Set(
    Object.keys(inputs).flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []),
  );
  const licenses = [...packages].map((own) => {
    const { name, version, license } = JSON.parse(readFileSync(`${own}/package.json`, "utf8"));
    const files = readdirSync(own).filter((file) => /^((un)?licen[cs]e|notice)/i.test(file));
    const title = `${name} ${version}, under https://spdx.org/licenses/${license}.html`;
    return [title, ...files.map((file) => readFileSync(`${own}/${file}`))].join("\n\n");
  });
  writeFileSync(`${folder}/LICENSES.txt`, licenses.join("\n\n-----\n\n"));
}
