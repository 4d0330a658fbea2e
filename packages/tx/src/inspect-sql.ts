// Reads the SQL that a handler sends, before Postgres gets it. Some statements would separate the handler's writes from
// the run's end, some would leave the connection stuck, and some change the session, which later runs share.
//
// The guard in Postgres that app/protocols.ts has for other clients cannot replace this. It does not stop ROLLBACK, after
// which each write commits by itself, and it costs two more round trips.

export interface SqlFacts {
  /** Whether it starts by choosing an isolation level or a snapshot, which must come before any query. */
  mustBeFirst: boolean;
  /** Several statements cannot be sent in a batch. */
  isSeveral: boolean;
  /** Whether it starts by rolling back to a savepoint, which is all that a failed transaction accepts. */
  recovers: boolean;
  /** Statements that undo what it may leave in the session after the transaction. */
  cleanUp: readonly string[];
}

const PLAIN: SqlFacts = { mustBeFirst: false, isSeveral: false, recovers: false, cleanUp: [] };
const READS_OR_WRITES_ROWS = /^\s*(?:select|insert|update|delete|with|merge)\b/i;
const NEEDS_PARSING = /;|set_config|advisory_lock|temp/i;

/** The start of a comment, a string, a quoted name or a word, or a semicolon. */
const TOKEN = /--[^\n\r]*|\/\*|[eE]?'|"|\$(?:[A-Za-z_\P{ASCII}][\w\P{ASCII}]*)?\$|[\w\P{ASCII}][\w$\P{ASCII}]*|;/gu;

const ROLLS_BACK_TO_SAVEPOINT = /^rollback (?:work |transaction )?to\b/;
const ENDS_TRANSACTION = /^(?:commit|end|abort|rollback|prepare transaction)\b/;
const SETS_TRANSACTION = /^(?:set (?:local |session )?transaction|begin|start transaction)/;
const COPIES_A_STREAM = /^copy\b.* (?:from|to) (?:stdin|stdout)\b/;
const MAY_CHANGE_SETTINGS = /^(?:set (?!local\b|transaction\b|constraints\b)|do\b|call\b)|\bset_config\b/;

const CLEAN_UPS: [RegExp, string[]][] = [
  [MAY_CHANGE_SETTINGS, ["reset session authorization", "reset role", "reset all"]],
  [/\b(?:create|into) (?:or replace |global |local )?(?:temp|temporary|table pg_temp)\b/, ["discard temp"]],
  [/\bpg_(?:try_)?advisory_lock/, ["select pg_advisory_unlock_all()"]],
  [/^listen\b/, ["unlisten *"]],
  [/^declare\b/, ["close all"]],
];

function endOfComment(text: string, from: number): number {
  const edge = /\/\*|\*\//g;
  edge.lastIndex = from;
  for (let depth = 1; depth > 0; ) {
    const found = edge.exec(text);
    if (!found) return text.length;
    depth += found[0] === "/*" ? 1 : -1;
  }
  return edge.lastIndex;
}

/** A doubled quote needs no special case here: it reads as two strings side by side. */
function endOfQuote(text: string, from: number, quote: string): number {
  const at = text.indexOf(quote, from);
  return at === -1 ? text.length : at + quote.length;
}

function endOfEscapeString(text: string, from: number): number {
  for (let at = from; at < text.length; at++) {
    if (text[at] === "\\" || (text[at] === "'" && text[at + 1] === "'")) at++;
    else if (text[at] === "'") return at + 1;
  }
  return text.length;
}

/** Each statement as its lower-case words, without comments, strings, quoted names and punctuation. */
function splitIntoStatements(text: string): string[] {
  const statements: string[] = [];
  let words: string[] = [];
  let inFunctionBody = false;
  TOKEN.lastIndex = 0;
  for (let found = TOKEN.exec(text); found; found = TOKEN.exec(text)) {
    const token = found[0].toLowerCase();
    if (token === "/*") TOKEN.lastIndex = endOfComment(text, TOKEN.lastIndex);
    else if (token === "e'") TOKEN.lastIndex = endOfEscapeString(text, TOKEN.lastIndex);
    else if (/^['"$]/.test(token)) TOKEN.lastIndex = endOfQuote(text, TOKEN.lastIndex, found[0]);
    else if (token === ";" && !inFunctionBody) {
      statements.push(words.join(" "));
      words = [];
    } else if (!token.startsWith("--")) {
      // The body of `create function … begin atomic …; end` has semicolons of its own.
      if (token === "atomic" && words[0] === "create" && words.at(-1) === "begin") inFunctionBody = true;
      if (token === "end" && (words.at(-1) === ";" || words.at(-1) === "atomic")) inFunctionBody = false;
      words.push(token);
    }
  }
  return [...statements, words.join(" ")].filter(Boolean);
}

function refuseEnd(statement: string): void {
  const command = ROLLS_BACK_TO_SAVEPOINT.test(statement) ? undefined : ENDS_TRANSACTION.exec(statement)?.[0];
  if (!command) return;
  throw new Error(
    `A handler must not send ${command.toUpperCase()}, because its writes commit together with its run. ` +
      "Return to commit, throw to roll back, or use a savepoint to undo a part.",
  );
}

/** Throws if the SQL would end the transaction. */
export function refuseTransactionEnd(text: string): void {
  if (text.includes(";") || !READS_OR_WRITES_ROWS.test(text)) splitIntoStatements(text).forEach(refuseEnd);
}

/** Says what the default `tx` must know about some SQL, and throws if it cannot run it. */
export function inspectSql(text: string): SqlFacts {
  if (READS_OR_WRITES_ROWS.test(text) && !NEEDS_PARSING.test(text)) return PLAIN;
  const statements = splitIntoStatements(text);
  for (const statement of statements) {
    refuseEnd(statement);
    if (COPIES_A_STREAM.test(statement)) {
      throw new Error(
        "tx cannot run COPY with STDIN or STDOUT, because it has no streams. " +
          "Insert many rows in one statement, or give the handler your own client with the database option.",
      );
    }
    if (/^deallocate (?:prepare )?all$/.test(statement)) {
      throw new Error(
        "A handler must not send DEALLOCATE ALL, because Hookwell prepares statements on its connection.",
      );
    }
  }
  const [first = ""] = statements;
  return {
    mustBeFirst: SETS_TRANSACTION.test(first),
    isSeveral: statements.length > 1,
    recovers: ROLLS_BACK_TO_SAVEPOINT.test(first),
    cleanUp: CLEAN_UPS.flatMap(([pattern, undo]) => (statements.some((one) => pattern.test(one)) ? undo : [])),
  };
}
