import { fileURLToPath } from "node:url";

/**
 * The text of a config file that re-exports a typed one. `fixture("faults/worker", "frozen")` is the export `frozen`
 * of tests/faults/worker.config.ts.
 */
export function fixture(name, exported = "default") {
  const file = fileURLToPath(new URL(`../${name}.config.ts`, import.meta.url));
  return `import { ${exported} as config } from ${JSON.stringify(file)};\nexport default config;`;
}
