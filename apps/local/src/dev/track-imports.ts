import { Session } from "node:inspector";
import { createRequire } from "node:module";
import { dirname, isAbsolute, sep } from "node:path";
import { fileURLToPath } from "node:url";

const OUR_FOLDER = dirname(fileURLToPath(import.meta.url)) + sep;

const isUserFile = (path: string) =>
  isAbsolute(path) && !path.startsWith(OUR_FOLDER) && !path.split(sep).includes("node_modules");

/**
 * Starts recording which of the user's files are loaded. Returns a function that stops recording and lists them.
 * TypeScript and JSON files appear in the require cache. Node imports plain ES modules itself, and reports them only to
 * an inspector session.
 */
export function trackImports(): () => string[] {
  const urls: string[] = [];
  const session = new Session();
  session.connect();
  session.on("Debugger.scriptParsed", ({ params }) => urls.push(params.url));
  session.post("Debugger.enable");
  session.post("Debugger.setSkipAllPauses", { skip: true });
  return () => {
    session.disconnect();
    const imported = urls.filter((url) => url.startsWith("file:")).map((url) => fileURLToPath(url));
    return [...new Set([...imported, ...Object.keys(createRequire(import.meta.url).cache)])].filter(isUserFile);
  };
}
