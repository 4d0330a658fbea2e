import type postgres from "postgres";
import type { Queryable } from "./connect.ts";

export interface PageOptions {
  /** The last row of the page before. */
  cursor: string | undefined;
  limit: number;
}

type Condition = postgres.Fragment | undefined | "" | false;

export function allOf(sql: Queryable, conditions: readonly Condition[]): postgres.Fragment {
  return conditions.reduce<postgres.Fragment>((all, one) => (one ? sql`${all} and ${one}` : all), sql`true`);
}
