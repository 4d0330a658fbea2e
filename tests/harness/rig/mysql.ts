import { execFile } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { findProgram, freePort, launchServer, type PrivateServer } from "@hookwell/local";

/** Set it to the path of MySQL's `mysqld`, to test with that in place of MariaDB. */
const MYSQLD = process.env.TEST_MYSQLD;

export const findMysql = () => MYSQLD ?? findProgram("mariadbd");

interface MysqlOptions {
  directory: string;
  password: string;
  port?: number;
}

/** Starts a private server with the database `app`. Its user `owner` may do anything. */
export async function startMysql({ directory, password, port: wanted }: MysqlOptions): Promise<PrivateServer> {
  const program = findMysql();
  if (!program) throw new Error("MariaDB is not installed. On Debian: apt install mariadb-server");
  const data = join(directory, "data");
  // A server that starts deletes every temporary table in its `tmpdir`, so two servers must not share one.
  const common = ["--no-defaults", `--datadir=${data}`, `--tmpdir=${directory}`, `--user=${userInfo().username}`];
  if (!existsSync(data)) {
    mkdirSync(directory, { recursive: true });
    const [initialize, flag] = MYSQLD ? [MYSQLD, "--initialize-insecure"] : ["mariadb-install-db", "--skip-test-db"];
    await promisify(execFile)(initialize, [...common, flag]);
  }
  const setUp = join(directory, "set-up.sql");
  writeFileSync(
    setUp,
    `create database if not exists app;
    create user if not exists owner identified by '${password}';
    grant all on *.* to owner with grant option;\n`,
  );
  const port = wanted ?? (await freePort());
  const address = [
    `--port=${port}`,
    "--bind-address=127.0.0.1",
    "--socket=mysql.sock",
    ...(MYSQLD ? ["--mysqlx=off"] : []),
  ];
  // A silently dropped connection keeps its slot.
  const settings = ["--max-connections=600", "--skip-name-resolve", `--init-file=${setUp}`];
  const ready = new RegExp(`ready for connections[^]*port: ${port}`);
  const server = await launchServer(program, [...common, ...address, ...settings], {
    directory,
    ready,
    stopSignal: "SIGKILL",
  });
  return { ...server, port, url: `mysql://owner:${password}@127.0.0.1:${port}/app` };
}
