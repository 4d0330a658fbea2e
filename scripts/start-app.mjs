// The `start` script of ingest, worker and admin: `hookwell <app>` from the last build, in the folder where the
// command was typed, so that the config and .env are found there.
process.chdir(process.env.INIT_CWD ?? ".");
await import("../dist/lib/cli.js");
