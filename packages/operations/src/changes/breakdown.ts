import { counted } from "@hookwell/core";
import * as db from "@hookwell/db";
import { PREVIEW_ROWS, type TargetDescription, type TargetGroup } from "../describe-targets.ts";
import type { Preview } from "../schemas/changes.ts";

type Breakdown = Preview["breakdown"];

/** The name of the group of targets that have no such value. */
const UNNAMED: Record<string, string> = { state: "no run", tenant: "no tenant" };

/** Adds a group for those that are not among the largest, so that each breakdown adds up to the total. */
function completed(by: string, largest: { name: string | null; count: number }[], total: number): Breakdown {
  const groups = largest.map(({ name, count }) => ({ by, name: name ?? UNNAMED[by] ?? "none", count }));
  const rest = total - groups.reduce((sum, { count }) => sum + count, 0);
  return rest > 0 ? [...groups, { by, name: "others", count: rest }] : groups;
}

/** A breakdown of values that are in memory. */
export function breakDown(by: string, values: readonly (string | null)[]): Breakdown {
  if (by === "tenant" && values.every((value) => value === null)) return [];
  const counts = new Map<string | null, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const groups = [...counts].map(([name, count]) => ({ name, count })).sort((left, right) => right.count - left.count);
  return completed(by, groups.slice(0, PREVIEW_ROWS), values.length);
}

/** The breakdown and examples of `total` targets that are events, or belong to events. */
export function describeEvents(
  { groups, examples }: TargetDescription,
  total: number,
  dimensions: TargetGroup["by"][],
): Pick<Preview, "breakdown" | "examples"> {
  const hasTenants = groups.some(({ by, name }) => by === "tenant" && name !== null);
  return {
    breakdown: [...dimensions, ...(hasTenants ? ["tenant"] : [])].flatMap((by) =>
      completed(
        by,
        groups.filter((group) => group.by === by),
        total,
      ),
    ),
    examples: examples.map(({ id, source, type, key, receivedAt }) => ({
      eventId: id,
      text: `${source} ${type} ${key}`,
      receivedAt: receivedAt.toISOString(),
    })),
  };
}

export const rejectionExample = (rejection: Pick<db.RejectionRow, "id" | "source" | "code" | "receivedAt">) => ({
  rejectionId: rejection.id,
  text: `${rejection.source} ${rejection.code}`,
  receivedAt: rejection.receivedAt.toISOString(),
});

/** A note on the events that a count leaves out because no worker has made their runs yet. */
export async function describeUndispatched(sql: db.Database, source: string, consequence: string): Promise<string[]> {
  const waiting = (await db.readSourceBacklogs(sql)).find((backlog) => backlog.source === source);
  if (!waiting) return [];
  return [`${source} has ${counted(waiting.backlog, "event")} awaiting dispatch, not counted here. ${consequence}`];
}
