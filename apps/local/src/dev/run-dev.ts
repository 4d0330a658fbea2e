import { once } from "node:events";
import { dirname, relative, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isSetupError } from "@hookwell/core";
import { findConfigFile, untilSignal } from "@hookwell/service";
import { refuseWindows } from "../refuse-windows.ts";
import { lockDataFolder } from "./data-folder.ts";
import { line } from "./lines.ts";
import { Supervisor, type SupervisorOptions } from "./supervisor.ts";
import { nextChange, sourcesUnder } from "./watch-files.ts";

interface DevOptions extends Omit<SupervisorOptions, "configFile"> {
  config?: string;
}

/** The delay before a restart, so that code which crashes at start-up does not use a whole CPU core. */
const RESTART_MS = 500;

const ABSOLUTE_PATH = /(?<![\w/])\/[^\s:,'"()]+\w/g;

/** Loads the config and serves it. Returns true when it must be loaded again, and false when dev is stopping. */
async function serveOnce(supervisor: Supervisor, configFile: string, stopping: Promise<unknown>): Promise<boolean> {
  const readAtMs = Date.now();
  const { hasServed, serving } = supervisor;
  let suspects = (): string[] => [];
  try {
    await supervisor.load(stopping);
    if (hasServed && supervisor.serving !== serving) console.log(line("reloaded", relative(".", configFile)));
  } catch (error) {
    if (!hasServed || !isSetupError(error)) throw error;
    const outlook = supervisor.serving
      ? "The last good config is still served."
      : "Nothing is served until the config loads.";
    console.log(`${line("error", error.message)}\n${line("waiting", `Fix it and save. ${outlook}`)}`);
    suspects = () => [...sourcesUnder(dirname(configFile)), ...(error.message.match(ABSOLUTE_PATH) ?? [])];
  }

  const watching = new AbortController();
  const files = () => [configFile, resolve(".env"), ...supervisor.files, ...suspects()];
  const news = await Promise.race([
    stopping.then(() => undefined),
    nextChange(files, readAtMs, watching.signal).then((file) => ({ word: "changed", text: relative(".", file) })),
    ...(supervisor.serving ? [supervisor.serving.ended.then((text) => ({ word: "crashed", text }))] : []),
  ]).finally(() => watching.abort());
  if (!news) return false;
  if (news.word === "crashed") await Promise.all([supervisor.stopServing(), sleep(RESTART_MS)]);
  console.log(line(news.word, news.text));
  return true;
}

/**
 * Runs the whole pipeline until a signal arrives. An error in the first load ends the command. After that, dev reports
 * each error and waits for the user to fix it.
 */
export async function runDev({ config, ...options }: DevOptions): Promise<void> {
  refuseWindows();
  const configFile = findConfigFile(config);
  const dataDir = resolve(options.dataDir);
  const stopping = Promise.race([untilSignal(), once(process, "SIGHUP")]);
  const unlock = lockDataFolder(dataDir);
  const supervisor = new Supervisor({ ...options, configFile, dataDir });
  try {
    while (await serveOnce(supervisor, configFile, stopping));
  } finally {
    await supervisor.stop();
    unlock();
  }
}
