// The upper limit for Node: it checks the signature and stores nothing.
import { createServer } from "node:http";
import { isAuthentic, serve } from "./serve.ts";

serve(
  createServer((request, response) => {
    const chunks: Buffer[] = [];
    request.on("data", (chunk) => chunks.push(chunk));
    request.on("end", () => {
      response.statusCode = isAuthentic(request.headers, Buffer.concat(chunks)) ? 200 : 401;
      response.end();
    });
  }),
);
