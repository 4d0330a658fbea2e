// Sends every TLS connection of a process to one mock on loopback, so that no test can reach a vendor. The host's name
// is kept, so the client still checks the mock's certificate against it. A child process loads this with --import.
import tls from "node:tls";

export function sendTlsToLoopback({ port, ca }) {
  const { connect } = tls;
  tls.connect = (options, onSecure) =>
    connect({ ...options, servername: options.servername || options.host, host: "127.0.0.1", port, ca }, onSecure);
  return () => Object.assign(tls, { connect });
}

if (process.env.MOCK_VENDOR) sendTlsToLoopback(JSON.parse(process.env.MOCK_VENDOR));
