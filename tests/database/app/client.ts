// An app's database code in one library, with that library's default settings. The functions take the library's own
// transaction type, so type-checking the clients proves that `tx` has that type.
import type { AppDatabase } from "hookwell/database";

export type Effect = { handler: string; key: string };

export interface Client<Tx = unknown> {
  database: AppDatabase<Tx>;
  insert: (tx: NoInfer<Tx>, effect: Effect) => PromiseLike<unknown>;
  raw: (tx: NoInfer<Tx>, text: string) => PromiseLike<unknown>;
  /** Through the client itself, and so on another connection than `tx`. */
  outside: (text: string) => PromiseLike<unknown>;
}

type IsAny<Type> = 0 extends 1 & Type ? true : false;
export const client = <Tx>(parts: Client<Tx>, ..._txIsAny: IsAny<Tx> extends true ? [never] : []) => parts as Client;
