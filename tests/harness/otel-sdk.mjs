// Loaded with --import, as a user's own SDK would be. It writes each span to a file in the working directory.
import { appendFileSync } from "node:fs";
import { NodeTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-node";

const exporter = {
  export(spans, done) {
    for (const span of spans) {
      const { name, attributes, events, status, parentSpanContext } = span;
      const line = { name, attributes, events, status, ...span.spanContext(), parent: parentSpanContext?.spanId };
      appendFileSync("spans", `${JSON.stringify(line)}\n`);
    }
    done({ code: 0 });
  },
  async shutdown() {},
};

new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register();
