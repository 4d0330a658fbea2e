// An accepted delivery shows that its tenant's secret is right, and leaves an event that says when. A duplicate or a
// skipped one shows the same and leaves nothing, so its time is kept here for the tenant's page.
import { addTenantDeliveries, type Database, type TenantDelivery } from "@hookwell/db";

export class LastDeliveries {
  readonly #unsaved = new Map<string, TenantDelivery>();

  note(source: string, tenant: string, atMs: number): void {
    this.#unsaved.set(`${source} ${tenant}`, { source, tenant, at: new Date(atMs).toISOString() });
  }

  async flush(sql: Database): Promise<void> {
    const written = new Map(this.#unsaved);
    if (written.size > 0) await addTenantDeliveries(sql, [...written.values()]);
    for (const [key, delivery] of written) if (this.#unsaved.get(key) === delivery) this.#unsaved.delete(key);
  }
}
