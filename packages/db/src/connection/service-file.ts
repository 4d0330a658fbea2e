import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { SetupError, tryRead } from "@hookwell/core";

function readSection(path: string, service: string): Map<string, string> | undefined {
  const lines = tryRead(() => readFileSync(path, "utf8").split("\n")) ?? [];
  let section: Map<string, string> | undefined;
  for (const [index, line] of lines.map((text) => text.trim()).entries()) {
    if (line.startsWith("[")) {
      if (section) break;
      if (line.startsWith(`[${service}]`)) section = new Map();
    } else if (section && line && !line.startsWith("#")) {
      const [, name, value = ""] = /^(\w+)=(.*)$/.exec(line) ?? [];
      if (!name) throw new SetupError(`Line ${index + 1} of ${path} is not of the form name=value. Correct it.`);
      if (!section.has(name)) section.set(name, value);
    }
  }
  return section;
}

/** The parameters of a service in libpq's `pg_service.conf`. `place` says where the service was named. */
export function readService(service: string, place: string, env: NodeJS.ProcessEnv): Map<string, string> {
  const paths = [env.PGSERVICEFILE || join(homedir(), ".pg_service.conf")];
  if (env.PGSYSCONFDIR) paths.push(join(env.PGSYSCONFDIR, "pg_service.conf"));
  for (const path of paths) {
    const section = readSection(path, service);
    if (section) return section;
  }
  throw new SetupError(
    `${place} names a service that cannot be read from ${paths.join(" or ")}. Remove it, or set PGSERVICEFILE to its file.`,
  );
}
