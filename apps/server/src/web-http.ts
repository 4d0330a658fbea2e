// Reads a standard Request and writes a standard Response, for frameworks that do not expose Node's own objects.
import { queryOf } from "@hookwell/ingest";
import type { Answer, BodyCollector, BodyProblem, IncomingRequest } from "@hookwell/intake";

async function readBody({ body }: Request, collector: BodyCollector): Promise<Buffer | BodyProblem> {
  try {
    // Cancelling the stream would close the connection, and the sender would never read its 413.
    for await (const chunk of body?.values({ preventCancel: true }) ?? []) {
      const problem = collector.add(Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength));
      if (problem) return problem;
    }
    return collector.body;
  } catch {
    return "aborted";
  }
}

export function fromWebRequest(request: Request, source: string, tenant: string | undefined): IncomingRequest {
  return {
    source,
    tenant,
    method: request.method,
    query: queryOf(request.url),
    headers: Object.fromEntries(request.headers),
    readBody: (collector) => readBody(request, collector),
  };
}

export const toResponse = ({ status, headers, body }: Answer): Response =>
  new Response(body || null, { status, headers });
