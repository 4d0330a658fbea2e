import { startMockServer } from "../harness/mock-server.ts";

/** Toden's status route. An entry of `answers` is a status, or a function that returns the whole reply. */
export async function startToden(cleanUp) {
  const answers = new Map();
  const idOf = ({ url }) => decodeURIComponent(url.replace("/api/v1/status/", ""));
  const statusReply = (verificationId, status, rest) => ({
    status: 200,
    body: JSON.stringify({ verificationId, status, createdAt: "2026-01-01T00:00:00Z", ...rest }),
  });
  const server = await startMockServer((request) => {
    const answer = answers.get(idOf(request));
    if (answer === undefined) return { status: 404 };
    return typeof answer === "function" ? answer(request) : statusReply(idOf(request), answer);
  }, cleanUp);
  return {
    ...server,
    answers,
    statusReply,
    callsAbout: (prefix) => server.requests.filter((request) => idOf(request).startsWith(prefix)),
  };
}
