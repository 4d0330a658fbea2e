import { createRegistry, type Lifecycle } from "@hookwell/service";
import { type AdminOptions, openAdmin } from "./open-admin.ts";

/** Serves admin on a port of its own. */
export async function startAdmin(lifecycle: Lifecycle, options: AdminOptions & { port: number }) {
  const { log, port, opsPort, host = "127.0.0.1" } = options;
  const admin = await openAdmin(lifecycle, { ...options, hasOwnProcess: true });
  const registry = createRegistry(options);
  admin.addMetrics(registry);
  const adminUrl = await lifecycle.listen(admin.fetch, { port, host });
  const opsUrl = await lifecycle.listenForOps({ opsPort, host }, admin.health, registry);
  log.info({ url: adminUrl, opsUrl }, "admin is listening");
  // The pass signs a browser in. It is in the fragment, which no server or proxy sees, and is not the token.
  const pass = admin.issueSignInPass();
  return { adminUrl, signInUrl: `${adminUrl}/sign-in${pass ? `#${pass}` : ""}` };
}
