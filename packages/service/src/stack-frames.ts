// An error's stack is one text that starts with its message, and a message can imitate frames exactly. If the message
// was changed after the stack was first read, nothing in the text says where it ends. So frames are taken from the
// engine while it still has them, and otherwise only as far as the code on disk confirms them.
import { confirmFrame } from "./confirm-frame.ts";

const MAX_FRAMES = 20;

/** Each line may cost a look at the disk. */
const MAX_LINES = 100;

const fromEngine = new WeakMap<Error, string[]>();

const frameLines = (text: string) =>
  text
    .split("\n")
    .filter((line) => line.startsWith("    at "))
    .map((line) => line.trim());

/** V8 calls `prepareStackTrace` when a stack is first read, and gives it the frames apart from the message. */
function readStack(error: Error): unknown {
  const prepare = Error.prepareStackTrace;
  // The usual function applies source maps. An app may have removed it.
  if (!prepare) return error.stack;
  const capture: typeof prepare = (prepared, sites) => {
    if (prepared === error) fromEngine.set(error, frameLines(String(prepare(new Error(), sites))));
    return prepare(prepared, sites);
  };
  Reflect.set(Error, "prepareStackTrace", capture);
  try {
    return error.stack;
  } finally {
    Reflect.set(Error, "prepareStackTrace", prepare);
  }
}

function confirmedFrames(stack: string, message: string): string[] {
  const start = stack.indexOf(message);
  const isInHeading = start !== -1 && !stack.slice(0, start).includes("\n");
  const lines = frameLines(isInHeading ? stack.slice(start + message.length) : stack);
  return lines.slice(-MAX_LINES).flatMap((line) => confirmFrame(line) ?? []);
}

/** Returns where an error was made, and nothing that its message holds or once held. */
export function framesOf(error: Error): string[] {
  const stack = readStack(error);
  return (fromEngine.get(error) ?? confirmedFrames(String(stack), String(error.message))).slice(0, MAX_FRAMES);
}
