// Hookwell's routes in a Fastify app. They take a request over after the app's `onRequest` hooks, which is before
// Fastify checks the content type, applies `bodyLimit` or parses. So no parser is replaced, and none sees a delivery.
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import type { CheckedOptions } from "./options.ts";
import { withoutQuery } from "./routes.ts";

interface Reply {
  raw: ServerResponse;
  getHeaders(): OutgoingHttpHeaders;
  hijack(): unknown;
}
type Handler = (request: { raw: IncomingMessage }, reply: Reply) => Promise<void>;

interface RouterOptions {
  ignoreDuplicateSlashes?: boolean;
}

/** What we use of Fastify. Its own types are not imported, because most apps do not have them. */
export interface FastifyApp {
  prefix: string;
  initialConfig: RouterOptions & { routerOptions?: RouterOptions };
  addHook(name: "onRoute", hook: (route: { onRequest?: Handler | Handler[] }) => void): unknown;
  all(path: string, handler: Handler): unknown;
}

type AnswerAt = (paths: CheckedOptions, incoming: IncomingMessage, outgoing: ServerResponse) => Promise<void>;

export function createFastifyPlugin(options: CheckedOptions, answerAt: AnswerAt) {
  const { ingestPath, adminPath } = options;

  // Fastify shows this function's name in its list of plugins.
  return async function hookwell(app: FastifyApp): Promise<void> {
    const prefixSegments = app.prefix.replace(/\/$/, "").split("/").length;
    const { routerOptions, ignoreDuplicateSlashes } = app.initialConfig;
    const mergesSlashes = routerOptions?.ignoreDuplicateSlashes || ignoreDuplicateSlashes;

    const takeOver: Handler = ({ raw }, reply) => {
      reply.hijack();
      for (const [name, value] of Object.entries(reply.getHeaders())) {
        if (value !== undefined) reply.raw.setHeader(name, value);
      }
      // Fastify routes by the merged path, but leaves the request's own as it was sent.
      if (mergesSlashes) raw.url = raw.url?.replace(/^[^?]*/, (path) => path.replace(/\/+/g, "/"));
      // The prefix is read from the request, because the app's prefix may have parameters.
      const prefix = withoutQuery(raw.url).split("/", prefixSegments).join("/");
      const paths = {
        ingestPath: prefix + ingestPath,
        ...(adminPath !== undefined && { adminPath: prefix + adminPath }),
      };
      return answerAt(paths, raw, reply.raw);
    };

    // Plugins such as a rate limiter add their hooks to each route in this way too. Ours must come after theirs.
    app.addHook("onRoute", (route) => {
      route.onRequest = [route.onRequest ?? [], takeOver].flat();
    });
    app.all(`${ingestPath}/*`, takeOver);
    if (adminPath !== undefined) app.all(`${adminPath}/*`, takeOver);
    if (adminPath) app.all(adminPath, takeOver);
  };
}
