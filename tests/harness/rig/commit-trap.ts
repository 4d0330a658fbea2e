import type { Link, Relay } from "./relay.ts";

const POSTGRES_REPLY = Buffer.from("C\0\0\0\vCOMMIT\0");

/** The ends of MySQL's query packet, with and without query attributes. A statement that is being prepared differs. */
const MYSQL_COMMITS = ["\x03commit", "\x03\0\x01commit"];

function isMysqlCommit(chunk: Buffer): boolean {
  const end = chunk.subarray(-12).toString("latin1").toLowerCase().replace(/;$/, "");
  return MYSQL_COMMITS.some((commit) => end.endsWith(commit));
}

export interface CommitTrap {
  /** Only a connection that has carried this text is trapped. */
  marker?: string;
  /** Called when the server has answered a COMMIT. If it returns true, the client is cut off in place of that reply. */
  onCommit(link: Link): boolean;
}

/** Loses the replies to commits on a relay's new connections, of Postgres or MySQL. */
export function trapCommits(relay: Relay, { marker, onCommit }: CommitTrap): void {
  relay.tap = (link) => {
    let isMarked = false;
    let awaitsMysql = false;
    return {
      fromClient(chunk) {
        isMarked ||= marker === undefined || chunk.includes(marker);
        awaitsMysql = isMysqlCommit(chunk);
      },
      fromServer(chunk) {
        if (isMarked && (awaitsMysql || chunk.includes(POSTGRES_REPLY)) && onCommit(link)) link.client.destroy();
        else link.client.write(chunk);
      },
    };
  };
}
