import type { Dialect } from "@hookwell/core";
import type { ReceiptDialect } from "./dialect.ts";
import { mysqlReceipts } from "./mysql.ts";
import { postgresReceipts } from "./postgres.ts";

export const DIALECTS: Record<Dialect, ReceiptDialect> = { postgres: postgresReceipts, mysql: mysqlReceipts };
