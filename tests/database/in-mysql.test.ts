import { describe } from "vitest";
import { findMysql } from "../harness/rig/index.ts";
import { testClientsOn } from "./suite.ts";

describe.runIf(findMysql())("in MySQL or MariaDB", () => {
  testClientsOn("mysql", { guarded: ["mysql2", "drizzle-mysql2", "by-hand"], others: ["kysely", "prisma", "knex"] });
});
