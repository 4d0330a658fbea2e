import { Relay } from "../harness/rig/index.ts";

const COMMIT_REPLY = Buffer.from("C\0\0\0\vCOMMIT\0");

/** A relay to Postgres. On a connection that has carried `marker`, it hangs up in place of the reply to the next COMMIT. */
export async function startCommitProxy(databaseUrl, marker) {
  const proxy = Object.assign(await Relay.start(databaseUrl), { lostReplies: 0 });
  proxy.tap = ({ client }) => {
    let marked = false;
    return {
      fromClient(chunk) {
        marked ||= chunk.includes(marker);
      },
      fromServer(chunk) {
        if (!marked || !chunk.includes(COMMIT_REPLY)) return client.write(chunk);
        proxy.lostReplies++;
        client.end();
      },
    };
  };
  return proxy;
}
