import { Injectable } from "@nestjs/common";
import type { ClientBase } from "pg";

/** The app's own code, which knows nothing of Hookwell. */
@Injectable()
export class VerificationsService {
  async recordStatus(client: ClientBase, id: string, status: string | null): Promise<void> {
    await client.query("insert into status_changes (verification_id, status) values ($1, $2)", [id, status]);
    await client.query("insert into verifications values ($1, $2) on conflict (id) do update set status = $2", [
      id,
      status,
    ]);
  }
}
