import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** Each app and package, with its folder from the root. */
export const MEMBERS = ["apps", "packages"].flatMap((group) =>
  readdirSync(ROOT + group, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => ({ name: `@hookwell/${name}`, folder: `${group}/${name}` })),
);
