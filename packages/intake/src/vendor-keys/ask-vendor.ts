import { SetupError, type VendorAnswer, type VendorRequest } from "@hookwell/core";
import { readUpTo, traceError } from "@hookwell/service";

/** Leaves time to commit the delivery before its sender gets 503. */
const TIMEOUT_MS = 2500;

/** A certificate with its chain is about 6 KB, and a large JWKS about 20 KB. */
const MAX_ANSWER_BYTES = 128 * 1024;

/** Its message is logged, so it names only the host. A path or a query may hold what the sender chose, or a token. */
export const vendorProblem = ({ url }: VendorRequest, problem: string) =>
  new SetupError(`The request to ${new URL(url).host} ${problem}.`);

/** Makes one request to a vendor. A redirect is returned as it is, since it could lead to a host that is not theirs. */
export async function askVendor(request: VendorRequest): Promise<VendorAnswer> {
  const { url, headers, body } = request;
  if (new URL(url).protocol !== "https:") throw vendorProblem(request, "was not made, because its URL is not https");
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const method = body === undefined ? "GET" : "POST";
    const response = await fetch(url, { method, headers, body, redirect: "manual", signal });
    const answer = await readUpTo(response, MAX_ANSWER_BYTES);
    if (answer.length <= MAX_ANSWER_BYTES) return { status: response.status, body: answer };
  } catch (error) {
    if (signal.aborted) throw vendorProblem(request, `got no full answer within ${TIMEOUT_MS} ms`);
    throw vendorProblem(request, `failed (${traceError(error).code ?? "no code"}). Check that ingest can reach it`);
  }
  throw vendorProblem(request, `got an answer of over ${MAX_ANSWER_BYTES} bytes`);
}
