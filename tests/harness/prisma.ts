import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const APP = fileURLToPath(new URL("../database/app/", import.meta.url));

const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Several test files share these clients, so they are made before any starts. */
export function generatePrismaClients() {
  const prisma = createRequire(import.meta.url).resolve("prisma/build/index.js");
  for (const provider of ["postgresql", "mysql"]) {
    const schema = `${APP}${provider}.prisma`;
    if (changedAt(`${APP}generated/${provider}/client.ts`) > Math.max(changedAt(schema), changedAt(prisma))) continue;
    // Generating needs no engine. Naming any file as the engine keeps Prisma from downloading one.
    const env = { ...process.env, CHECKPOINT_DISABLE: "1", PRISMA_SCHEMA_ENGINE_BINARY: process.execPath };
    execFileSync(process.execPath, [prisma, "generate", "--schema", schema], { env, stdio: "pipe" });
  }
}
