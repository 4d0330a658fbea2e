import { codedError, type DatabaseAdapter } from "@hookwell/core";
import { guardConnection } from "./guards.ts";

interface Emitter {
  on(event: "error", listener: () => void): unknown;
  off(event: "error", listener: () => void): unknown;
}

export interface PooledConnection extends Emitter {
  query(text: string): Promise<unknown>;
}

export const ignore = () => {};

/** Runs transactions on a pool that only lends connections, as those of pg and mysql2 do. */
export function transactOnPool<Connection extends PooledConnection>(
  take: () => Promise<Connection>,
  giveBack: (connection: Connection, isClean: boolean) => void,
): DatabaseAdapter<Connection>["transact"] {
  return async (work, { guard, mayDeferBegin }) => {
    const connection = await take();
    // Without a listener, the process ends when the server closes the connection.
    connection.on("error", ignore);
    let isOpen = true;
    let isClean = true;
    let deferred = mayDeferBegin ? "begin; " : "";
    function send(text: string): Promise<unknown> {
      if (!isOpen) return Promise.reject(new Error("The transaction has ended."));
      const statements = deferred + text;
      deferred = "";
      return connection.query(statements);
    }
    try {
      if (!deferred) await send("begin");
      await work(guard ? guardConnection(connection, guard) : connection, send);
      // Postgres answers so, with no error, if a statement has failed.
      if (Object(await send("commit")).command === "ROLLBACK") throw codedError("25P02", "The transaction had failed.");
    } catch (error) {
      await send("rollback").catch(() => (isClean = false));
      throw error;
    } finally {
      isOpen = false;
      giveBack(connection, isClean);
      if (isClean) connection.off("error", ignore);
    }
  };
}
