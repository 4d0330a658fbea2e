import type { Link, Relay, Tap } from "../tests/harness/rig/index.ts";

export type CommitKind = "ingest" | "claim" | "handler";

/** Each commit is known by its statement, and by what its reply holds where it changed something. */
const COMMITS: Record<CommitKind, { statement: RegExp; tag: string; proof: string }> = {
  ingest: { statement: /insert into hookwell_private\.events/, tag: "D", proof: "" },
  claim: { statement: /set "state" = verdict/, tag: "D", proof: "running" },
  handler: { statement: /^commit$/i, tag: "C", proof: "COMMIT" },
};

/** What Postgres says when a fault has reached a process. Errors carry their SQLSTATE after a C. */
const SYMPTOMS = {
  /** A handler's transaction could not write its receipt. */
  claimLost: "\0C23505\0",
  readOnly: "\0C25006\0",
  diskFull: "File too large",
};
export type Symptom = keyof typeof SYMPTOMS;

/** Cuts a stream into the messages of Postgres's protocol. A client's first message has no tag. */
function messages(startsUntagged: boolean, onMessage: (tag: string, body: () => Buffer) => void) {
  let bytes: Buffer = Buffer.alloc(0);
  let [start, end] = [0, 0];
  let tagBytes = startsUntagged ? 0 : 1;
  // Most bodies are never looked at.
  const body = () => bytes.subarray(start + tagBytes + 4, end);
  return (chunk: Buffer) => {
    bytes = start === bytes.length ? chunk : Buffer.concat([bytes.subarray(start), chunk]);
    for (start = 0; bytes.length >= start + tagBytes + 4; start = end) {
      end = start + tagBytes + bytes.readUInt32BE(start + tagBytes);
      if (bytes.length < end) return;
      onMessage(tagBytes === 0 ? "" : String.fromCharCode(bytes.readUInt8(start)), body);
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
  link: Link;
  /** Which of the process's pools it belongs to. */
  pool: string | undefined;
  /** Requests that Postgres has yet to answer. Logging in is the first. */
  awaited: number;
  inTransaction: boolean;
}

/** Reads the traffic between one process and Postgres, to see what it is in the middle of and to lose a reply. */
export class PostgresProxy {
  readonly relay: Relay;
  /** How often Postgres has answered with each symptom. */
  readonly seen: Record<Symptom, number> = { claimLost: 0, readOnly: 0, diskFull: 0 };
  /** Handlers' transactions that Postgres committed. */
  handlerCommits = 0;
  readonly #sessions = new Set<Session>();
  readonly #traps = new Set<SetTrap>();

  constructor(relay: Relay) {
    this.relay = relay;
    relay.tap = (link) => this.#tap(link);
  }

  get url(): string {
    return `${this.relay.url}?sslmode=disable`;
  }

  /** Whether a handler has written, and has not yet asked to commit. */
  get handlerIsMidWrite(): boolean {
    return [...this.#sessions].some(
      ({ link, pool, inTransaction, awaited }) =>
        pool === "handlers" && inTransaction && awaited === 0 && !link.isDropped,
    );
  }

  /** Holds back the replies to a worker's lease renewals, and returns a function that lets them through. */
  delayRenewals(): () => void {
    const leases = [...this.#sessions].filter((session) => session.pool === "lease");
    for (const { link } of leases) link.server.pause();
    return () => {
      for (const { link } of leases) link.server.resume();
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

  #tap(link: Link): Tap {
    const session: Session = { link, pool: undefined, awaited: 1, inTransaction: false };
    const statements = new Map<string, string>();
    let bound: string[] = [];
    let sprung: (SetTrap & { proven: boolean; failed: boolean }) | undefined;

    const isFor = ({ kind }: Trap) =>
      (kind !== "handler" || session.pool === "handlers") && bound.some((text) => COMMITS[kind].statement.test(text));

    const fromClient = messages(true, (tag, body) => {
      if (tag === "") session.pool = /application_name\0hookwell-(\w+)/.exec(body().toString())?.[1];
      if (tag === "P") statements.set(...twoStrings(body()));
      if (tag === "B") bound.push(statements.get(twoStrings(body())[1]) ?? "");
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
        sprung.proven ||= tag === commit.tag && body().includes(commit.proof);
        sprung.failed ||= tag === "E";
      }
      if (tag === "C" && session.pool === "handlers" && body().includes("COMMIT")) this.handlerCommits++;
      if (tag === "E") this.#countSymptoms(body());
      // A driver that sees this when it logs in hangs up, and never gets as far as the error.
      if (tag === "S" && body().includes("default_transaction_read_only\0on")) this.seen.readOnly++;
      if (tag !== "Z") return;
      session.awaited--;
      session.inTransaction = body().toString() !== "I";
      sprung?.resolve(sprung.proven && !sprung.failed && !session.inTransaction);
      if (sprung?.losesReply) link.client.destroy();
      sprung = undefined;
    });

    this.#sessions.add(session);
    link.server.on("close", () => {
      this.#sessions.delete(session);
      sprung?.resolve(false);
    });
    return {
      fromClient,
      fromServer(chunk) {
        if (!sprung?.losesReply) link.client.write(chunk);
        fromServer(chunk);
      },
    };
  }

  #countSymptoms(error: Buffer): void {
    for (const symptom of Object.keys(SYMPTOMS) as Symptom[])
      if (error.includes(SYMPTOMS[symptom])) this.seen[symptom]++;
  }
}
