import type { Kysely } from "kysely";
import type { Tables } from "./database";

/** The app's own code, which knows nothing of Hookwell. */
export async function recordStatus(db: Kysely<Tables>, id: string, status: string | null): Promise<void> {
  await db.insertInto("status_changes").values({ verification_id: id, status }).execute();
  await db
    .insertInto("verifications")
    .values({ id, status })
    .onConflict((conflict) => conflict.column("id").doUpdateSet({ status }))
    .execute();
}
