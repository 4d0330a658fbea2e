/** Does what a serverless host does once it has loaded a function: hands it one request, and reports the reply. */
export async function invoke(fetch: (request: Request) => Response | Promise<Response>): Promise<void> {
  const { path, ...init } = JSON.parse(String(process.env.BENCH_REQUEST));
  const { status } = await fetch(new Request(`http://localhost${path}`, init));
  console.log(JSON.stringify({ status, atMs: performance.timeOrigin + performance.now(), msg: "replied" }));
  // It stays, so that its memory can be read.
  setInterval(() => {}, 1000);
}
