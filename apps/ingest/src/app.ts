import type { Intake } from "@hookwell/intake";
import type { Health } from "@hookwell/service";

type Fetch = (request: Request, bindings: object) => Response | Promise<Response>;

/** It loads the routes on demand, because a mounted Hookwell imports this package and has no use for Hono. */
export function createIngestApp(intake: Intake, health: Health): { fetch: Fetch } {
  let routes: { fetch: Fetch } | undefined;
  const loading = import("./routes.ts").then(({ createRoutes }) => {
    routes = createRoutes(intake, health);
    return routes;
  });
  return {
    fetch: (request, bindings) =>
      routes ? routes.fetch(request, bindings) : loading.then((loaded) => loaded.fetch(request, bindings)),
  };
}
