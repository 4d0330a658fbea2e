#!/usr/bin/env node
import { runCommandLine } from "./command-line.ts";

const code = await runCommandLine(process.argv.slice(2));
// Exit explicitly, because a handler's timers and sockets would keep the process alive. Flush the output first.
process.stdout.write("", () => process.exit(code));
