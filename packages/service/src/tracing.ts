import { context, isSpanContextValid, type Span, SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";

// Without an SDK, every span is a no-op.
const tracer = trace.getTracer("hookwell");

export function startDeliverySpan(source: string): Span {
  return tracer.startSpan("hookwell.delivery", { kind: SpanKind.SERVER, attributes: { "hookwell.source": source } });
}

/** The W3C traceparent that is stored with an event, to join its runs to its delivery. */
export function traceparentOf(span: Span): string | null {
  const ids = span.spanContext();
  return isSpanContextValid(ids) ? `00-${ids.traceId}-${ids.spanId}-0${ids.traceFlags & 1}` : null;
}

export function endSpan(span: Span, outcome: string, failed: boolean): void {
  span.setAttribute("hookwell.outcome", outcome);
  if (failed) span.setStatus({ code: SpanStatusCode.ERROR });
  span.end();
}

/** Runs one attempt in a span under its delivery's, so that the handler's own spans nest below it. */
export function inRunSpan<Result>(
  traceparent: string | null,
  attributes: Record<string, string | number>,
  work: (span: Span) => Promise<Result>,
): Promise<Result> {
  const [, traceId, spanId, flags] = traceparent?.split("-") ?? [];
  const parent =
    traceId && spanId
      ? trace.setSpanContext(context.active(), { traceId, spanId, traceFlags: Number(flags), isRemote: true })
      : context.active();
  return tracer.startActiveSpan("hookwell.run", { kind: SpanKind.CONSUMER, attributes }, parent, work);
}
