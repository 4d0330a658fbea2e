import { addBacklogGauges, createRegistry, type Listener, listen, listenForOps, type Service } from "@hookwell/service";
import { type OpenAdminOptions, openAdmin } from "./open-admin.ts";

export interface AdminOptions extends OpenAdminOptions {
  port: number;
}

export interface Admin extends Service {
  url: string;
  /** Signs a browser in. The pass is in the fragment, which no server or proxy sees, and is not the token. */
  signInUrl: string;
}

/** Serves admin on a port of its own. */
export async function startAdmin(options: AdminOptions): Promise<Admin> {
  const { log, port, opsPort, host = "127.0.0.1" } = options;
  const admin = await openAdmin(options);
  const registry = createRegistry(options);
  addBacklogGauges(registry, admin.backlogReaders);
  let main: Listener | undefined;
  let ops: Listener | undefined;

  async function stop(): Promise<void> {
    await admin.stop((graceMs) => main?.close(graceMs));
    await ops?.close(0);
  }

  try {
    main = await listen(admin.fetch, { port, host });
    ops = await listenForOps({ opsPort, host }, admin.health, registry);
    log.info({ url: main.url, opsUrl: ops?.url }, "admin is listening");
    const pass = admin.issueSignInPass();
    const signInUrl = `${main.url}/sign-in${pass ? `#${pass}` : ""}`;
    return { url: main.url, signInUrl, opsUrl: ops?.url, failed: admin.failed, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
