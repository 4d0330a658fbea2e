import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { findProgram } from "@hookwell/local";
import { Redis } from "ioredis";
import { dumpTables } from "../harness/operator.ts";

async function dumpRedis(url) {
  const redis = new Redis(url);
  await redis.config("SET", "rdbcompression", "no");
  const keys = await redis.keys("*");
  const values = await Promise.all(keys.map((key) => redis.dumpBuffer(key)));
  redis.disconnect();
  return [...keys, ...values].join("\n");
}

/** Everything that Postgres and Redis hold, the queue's jobs included. */
export async function backUp({ databaseUrl, sql, redis }) {
  const pgDump = findProgram("pg_dump");
  const database = pgDump
    ? (await promisify(execFile)(pgDump, [databaseUrl], { maxBuffer: 2 ** 28 })).stdout
    : await dumpTables(sql);
  return database + (redis ? await dumpRedis(redis.url) : "");
}

/** The markers that a backup shows as text, in hex or in base64. */
export async function markersInBackup(stack, markers) {
  const backup = await backUp(stack);
  // Base64 has three spellings of a text, depending on its offset.
  const inBase64 = (marker) => [0, 1, 2].map((skip) => btoa(marker.slice(skip)).slice(0, -4));
  const spellings = (marker) => [marker, Buffer.from(marker).toString("hex"), ...inBase64(marker)];
  return markers.filter((marker) => spellings(marker).some((spelling) => backup.includes(spelling)));
}
