import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from "@nestjs/common";
import { defineConfig, env } from "hookwell";
import { fromPg } from "hookwell/database";
import { toden } from "hookwell/providers";
import { createHookwell, type Hookwell } from "hookwell/server";
// Nest injects by class, so these must not be `import type`.
import { DatabaseService } from "./database.service.js";
import { VerificationsService } from "./verifications.service.js";

/** The config is made in a provider, so that handlers can use any injected service. */
@Injectable()
export class WebhooksService implements OnApplicationBootstrap, BeforeApplicationShutdown {
  readonly hookwell: Hookwell;

  constructor(database: DatabaseService, verifications: VerificationsService) {
    const kyc = toden("kyc", { secrets: env("TODEN_SECRET") });
    const updateStatus = kyc.onLatest("verification", {
      name: "update-status",
      database: fromPg(database.pool),
      run: ({ entity, tx }) => verifications.recordStatus(tx, entity.id, entity.status),
    });
    this.hookwell = createHookwell(defineConfig({ sources: [kyc], handlers: [updateStatus] }));
  }

  async onApplicationBootstrap() {
    await this.hookwell.migrate();
    await this.hookwell.startWorker();
  }

  // This hook runs before the one that closes the pool, so running handlers can finish.
  beforeApplicationShutdown() {
    return this.hookwell.stop();
  }
}
