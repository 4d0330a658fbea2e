import { type Database, retryingConflicts } from "../../connect.ts";
import { events } from "../../schema/events.ts";
import { e } from "../../sql/aliases.ts";
import { fragment } from "../../sql/fragment.ts";
import { assignments, pick, rowsAs } from "../../sql/lists.ts";
import { type Duplicate, idOfOriginal } from "./look-up.ts";

export async function countDuplicates(sql: Database, copies: readonly Duplicate[]): Promise<void> {
  const copy = rowsAs("copied", copies, { ...pick(events, "source", "keyTenant", "tenant", "key"), digest: "text" });
  const duplicates = fragment`least(${e.duplicates} + copies, 2147483647)`;
  await retryingConflicts(
    () => sql`
      with counted as (
        select ${idOfOriginal(copy)} as original, count(*) as copies from ${copy} group by 1
      ), locked as (
        select ${e.id} from ${e} where ${e.id} = any (array(select original from counted))
        order by ${e.id} for no key update
      )
      update ${e} set ${assignments(events, { duplicates })}
      from counted where ${e.id} = any (array(table locked)) and ${e.id} = original`,
  );
}
