// An accepted delivery shows that its tenant's secret is right, and leaves an event that says when. A duplicate or a
// skipped one shows the same and leaves nothing, so its time is kept here for the tenant's page.
import { addTenantDeliveries, type Database, type TenantDelivery } from "@hookwell/db";

export class LastDeliveries {
  #unsaved = new Map<string, TenantDelivery>();

  note(source: string, tenant: string, atMs: number): void {
    this.#unsaved.set(`${source} ${tenant}`, { source, tenant, at: new Date(atMs).toISOString() });
  }

  async flush(sql: Database): Promise<void> {
    const deliveries = [...this.#unsaved.values()];
    this.#unsaved = new Map();
    if (deliveries.length > 0) await addTenantDeliveries(sql, deliveries);
  }
}
