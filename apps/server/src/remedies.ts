// What to tell an app that read a body before Hookwell did. The marks that a host leaves on a request choose the advice.
import type { IncomingMessage } from "node:http";
import { isCompressed } from "./kept-body.ts";

export const FETCH_REMEDY =
  "Pass the request to hookwell.fetch before anything calls request.json() or request.text(), or pass request.clone().";

const DECOMPRESSED =
  "The body was decompressed before it was kept in req.rawBody, so the bytes that were sent are gone. " +
  "Mount Hookwell before the body parser. Google Cloud and Firebase functions always parse first, so there, " +
  "turn off compression at the sender or run `hookwell ingest` as a service.";
const CHANGED =
  "req.rawBody does not hold the exact bytes that were sent. " +
  "Keep them there as a Buffer, or mount Hookwell before the body parser.";
const NEXT_PAGES =
  "Add `export const config = { api: { bodyParser: false } }` to the Next.js API route that calls hookwell.node.";
const EXPRESS =
  "Call app.use(hookwell.node) before express.json() and any other body parser. " +
  "In NestJS, call it before app.useBodyParser(), app.init() and app.listen(), or create the app with rawBody: true.";
/** Fastify leaves no mark on Node's request. */
const OTHER =
  "In Fastify, use app.register(hookwell.fastify) in place of a route, and read no body in an onRequest hook. " +
  "In another server, call hookwell.node before anything reads the body, or keep its bytes in req.rawBody.";

export function findNodeRemedy(incoming: IncomingMessage & { rawBody?: unknown }): string {
  if (incoming.rawBody !== undefined) return isCompressed(incoming.headers) ? DECOMPRESSED : CHANGED;
  if ("previewData" in incoming) return NEXT_PAGES;
  return "app" in incoming ? EXPRESS : OTHER;
}
