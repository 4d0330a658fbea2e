import {
  context,
  isSpanContextValid,
  type Span,
  SpanKind,
  SpanStatusCode,
  type Tracer,
  type TracerProvider,
  trace,
} from "@opentelemetry/api";

let provider: TracerProvider | undefined;
let cached: Tracer;

/**
 * Without an OpenTelemetry SDK, every span is a no-op. An SDK supports only API versions up to its own, so Hookwell
 * pins an old version. A tracer created before the SDK started would remain a no-op, so a new one is created whenever
 * the provider changes.
 */
function tracer(): Tracer {
  const current = trace.getTracerProvider();
  if (current !== provider) [provider, cached] = [current, current.getTracer("hookwell")];
  return cached;
}

export function startDeliverySpan(source: string): Span {
  return tracer().startSpan("hookwell.delivery", { kind: SpanKind.SERVER, attributes: { "hookwell.source": source } });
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
  return tracer().startActiveSpan("hookwell.run", { kind: SpanKind.CONSUMER, attributes }, parent, work);
}
