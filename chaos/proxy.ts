import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

export type CommitKind = "ingest" | "claim" | "handler";

/** Each commit is known by its statement, and by what its reply holds where it changed something. */
const COMMITS: Record<CommitKind, { statement: RegExp; tag: string; proof: string }> = {
  ingest: { statement: /insert into hookwell_private\.events/, tag: "D", proof: "" },
  claim: { statement: /set state = 'running'/, tag: "D", proof: "running" },
  handler: { statement: /^commit$/i, tag: "C", proof: "COMMIT" },
};

/** The claim check divides by the number of rows that it matched. */
const CLAIM_LOST = "\0C22012\0";

/** Cuts a stream into the messages of Postgres's protocol. A client's first message has no tag. */
function messages(startsUntagged: boolean, onMessage: (tag: string, body: Buffer) => void): (chunk: Buffer) => void {
  let rest: Buffer = Buffer.alloc(0);
  let tagBytes = startsUntagged ? 0 : 1;
  return (chunk) => {
    rest = rest.length === 0 ? chunk : Buffer.concat([rest, chunk]);
    while (rest.length >= tagBytes + 4) {
      const end = tagBytes + rest.readUInt32BE(tagBytes);
      if (rest.length < end) return;
      onMessage(rest.toString("latin1", 0, tagBytes), rest.subarray(tagBytes + 4, end));
      rest = rest.subarray(end);
      tagBytes = 1;
    }
  };
}

function twoStrings(body: Buffer): [string, string] {
  const first = body.indexOf(0);
  return [body.toString("latin1", 0, first), body.toString("latin1", first + 1, body.indexOf(0, first + 1))];
}

interface Trap {
  kind: CommitKind;
  /** Called as the commit goes to Postgres. */
  onSent?(): void;
  losesReply?: boolean;
}

type SetTrap = Trap & { resolve(committed: boolean): void };

interface Session {
  client: Socket;
  server: Socket;
  /** Which of the process's pools it belongs to. */
  pool: string | undefined;
  /** Requests that Postgres has yet to answer. Logging in is the first. */
  awaited: number;
  inTransaction: boolean;
}

/** Stands between one process and Postgres, to see what it is in the middle of and to lose a reply. */
export class PostgresProxy {
  readonly #sessions = new Set<Session>();
  readonly #traps = new Set<SetTrap>();
  readonly #server = createServer({ noDelay: true }, (client) => this.#relay(client));
  readonly #target: URL;

  /** Handlers' commits that Postgres refused because their claim was lost. */
  refusedCommits = 0;

  constructor(databaseUrl: string) {
    this.#target = new URL(databaseUrl);
  }

  /** Gives the URL to connect to. */
  async listen(): Promise<string> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    const url = new URL("?sslmode=disable", this.#target);
    url.port = String((this.#server.address() as AddressInfo).port);
    return url.href;
  }

  close(): void {
    this.#server.close();
    for (const { client } of this.#sessions) client.destroy();
  }

  /** Whether a handler has written, and has not yet asked to commit. */
  get handlerIsMidWrite(): boolean {
    return [...this.#sessions].some(
      (session) => session.pool === "handlers" && session.inTransaction && session.awaited === 0,
    );
  }

  /** Holds back the replies to a worker's lease renewals, and gives the way to let them through. */
  delayRenewals(): () => void {
    const leases = [...this.#sessions].filter((session) => session.pool === "lease");
    for (const { server } of leases) server.pause();
    return () => {
      for (const { server } of leases) server.resume();
    };
  }

  /** Catches the next such commit, and says whether Postgres committed a change. False too where none came. */
  trap(trap: Trap, deadlineMs: number): Promise<boolean> {
    return new Promise((resolve) => {
      const set = { ...trap, resolve };
      this.#traps.add(set);
      setTimeout(() => this.#traps.delete(set) && resolve(false), deadlineMs).unref();
    });
  }

  #relay(client: Socket): void {
    const server = connect({ host: this.#target.hostname, port: Number(this.#target.port), noDelay: true });
    const session: Session = { client, server, pool: undefined, awaited: 1, inTransaction: false };
    const statements = new Map<string, string>();
    let bound: string[] = [];
    let sprung: (SetTrap & { proven: boolean; failed: boolean }) | undefined;

    const isFor = ({ kind }: Trap) =>
      (kind !== "handler" || session.pool === "handlers") && bound.some((text) => COMMITS[kind].statement.test(text));

    const fromClient = messages(true, (tag, body) => {
      if (tag === "") session.pool = /application_name\0hookwell-(\w+)/.exec(body.toString())?.[1];
      if (tag === "P") statements.set(...twoStrings(body));
      if (tag === "B") bound.push(statements.get(twoStrings(body)[1]) ?? "");
      if (tag !== "S" && tag !== "Q") return;
      // With no earlier request outstanding, the next reply is this one's.
      const trap = session.awaited++ === 0 ? [...this.#traps].find(isFor) : undefined;
      bound = [];
      if (!trap) return;
      this.#traps.delete(trap);
      sprung = { ...trap, proven: false, failed: false };
      trap.onSent?.();
    });

    const fromServer = messages(false, (tag, body) => {
      if (sprung) {
        const commit = COMMITS[sprung.kind];
        sprung.proven ||= tag === commit.tag && body.includes(commit.proof);
        sprung.failed ||= tag === "E";
      }
      if (tag === "E" && session.pool === "handlers" && body.includes(CLAIM_LOST)) this.refusedCommits++;
      if (tag !== "Z") return;
      session.awaited--;
      session.inTransaction = body.toString() !== "I";
      sprung?.resolve(sprung.proven && !sprung.failed && !session.inTransaction);
      if (sprung?.losesReply) client.destroy();
      sprung = undefined;
    });

    this.#sessions.add(session);
    client.on("data", (chunk) => {
      fromClient(chunk);
      server.write(chunk);
    });
    server.on("data", (chunk) => {
      if (!sprung?.losesReply) client.write(chunk);
      fromServer(chunk);
    });
    client.on("error", () => {}).on("close", () => server.end());
    server.on("error", () => {});
    server.on("close", () => {
      this.#sessions.delete(session);
      sprung?.resolve(false);
      client.destroySoon();
    });
  }
}
