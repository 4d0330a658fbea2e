// Run as a program, this serves Hookwell on Google's Functions Framework. The framework loads `node:domain`, which
// changes every event emitter in its process, so the tests' own process only imports the sources from here.
import { fileURLToPath } from "node:url";
import { hubspot, meta, slack, toden } from "hookwell/providers";
import { createHookwell } from "hookwell/server";

export const sources = {
  kyc: toden("kyc", { secrets: "secret", maxBodyBytes: 50_000 }),
  chat: slack("chat", { secrets: "secret" }),
  crm: hubspot("crm", { secrets: "secret", publicUrl: "https://app.test/webhooks/crm" }),
  meta: meta("meta", { secrets: "secret", verifyToken: "verify-me" }),
};

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { http } = await import("@google-cloud/functions-framework");
  const { getTestServer } = await import("@google-cloud/functions-framework/testing");
  const create = (options) =>
    createHookwell({ sources: Object.values(sources) }, { ...JSON.parse(process.env.OPTIONS), ...options });

  http("whole", create().node);
  // At cloudfunctions.net, Google removes the function's name from the path.
  const stripped = create({ ingestPath: "/" });
  http("stripped", (request, response) => {
    request.headers["x-forwarded-prefix"] = "/stripped";
    return stripped.node(request, response);
  });

  const urls = {};
  for (const name of ["whole", "stripped"]) {
    const server = getTestServer(name);
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    urls[name] = `http://127.0.0.1:${server.address().port}`;
  }
  console.log(JSON.stringify({ msg: "functions are listening", urls }));
}
