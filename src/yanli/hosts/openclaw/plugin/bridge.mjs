// One Python child for the whole gateway. Nothing here throws: a failure is an answer with `error`.
import { spawn } from "node:child_process";
import { statSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { createInterface } from "node:readline";

const START_MS = 15_000; // how long a new child may take to load
const STUCK_AFTER = 3; // time-outs in a row

// The host evaluates a plugin more than once, so the state cannot live in the module.
export const shared = (globalThis[Symbol.for("yanli.bridge")] ??= { bridge: undefined, next: 0 });
shared.turns ??= new Map(); // the last turn in each chat. A reload keeps an older plugin's `shared`

// Null if there is no such file, and undefined if that cannot be told.
function stamp(path) {
  try {
    const { ino, mtimeMs } = statSync(path);
    return `${ino}:${mtimeMs}`;
  } catch (error) {
    return error.code === "ENOENT" ? null : undefined;
  }
}

// Yanli is gone, and not only broken: its package was uninstalled, or the folder of its Python deleted.
export const isRemoved = ({ command, installed }) =>
  [installed ?? "", dirname(command[0] ?? "")].some((folder) => isAbsolute(folder) && stamp(folder) === null);

// Every install makes this folder anew, and nothing is written to it afterwards.
const release = ({ installed }) => installed && stamp(join(installed, "data"));

function start(config, log) {
  const { command, env } = config;
  const child = spawn(command[0], command.slice(1), { env: { ...process.env, ...env }, windowsHide: true });
  const bridge = { child, release: release(config), waiting: new Map(), readyBy: Date.now() + START_MS, timeouts: 0 };
  const drop = (reason) => {
    if (shared.bridge === bridge) shared.bridge = undefined;
    for (const settle of bridge.waiting.values()) settle({ error: `the bridge stopped (${reason})` });
  };
  child.on("error", drop).on("close", drop);
  // An unhandled stream error would end the gateway.
  for (const stream of [child.stdin, child.stdout, child.stderr]) stream.on("error", drop);
  createInterface({ input: child.stderr }).on("line", log).on("error", drop);
  createInterface({ input: child.stdout }).on("error", drop).on("line", (line) => {
    try {
      const answer = JSON.parse(line);
      bridge.timeouts = 0;
      bridge.waiting.get(answer.id)?.(answer);
    } catch {
      log("the bridge wrote a line that is not JSON");
    }
  });
  // Only a waiting request's timer keeps a one-shot command alive. The child exits when its input closes.
  for (const handle of [child, child.stdin, child.stdout, child.stderr]) handle.unref?.();
  return bridge;
}

// `late` gets an answer that comes after the time is up.
export function ask(config, request, timeoutMs, log, late) {
  return new Promise((resolve) => {
    const id = ++shared.next;
    const line = JSON.stringify({ ...request, id }) + "\n";
    // After an upgrade or a removal, the old child would run a mix of the code that it has loaded and what is on disk.
    if (shared.bridge?.release !== release(config)) stop();
    const bridge = (shared.bridge ??= start(config, log));
    const settle = (answer) => {
      clearTimeout(timer);
      bridge.waiting.delete(id);
      resolve(answer);
    };
    const timer = setTimeout(() => {
      settle({ error: "the bridge did not answer in time" });
      if (late) bridge.waiting.set(id, (answer) => (bridge.waiting.delete(id), late(answer)));
      if (++bridge.timeouts >= STUCK_AFTER) stop(bridge);
    }, Math.max(timeoutMs, bridge.readyBy - Date.now()));
    bridge.waiting.set(id, settle);
    bridge.child.stdin.write(line);
  }).catch((error) => ({ error: String(error) }));
}

export function stop(bridge = shared.bridge) {
  if (!bridge) return;
  if (shared.bridge === bridge) shared.bridge = undefined;
  bridge.child.stdin.end();
  setTimeout(() => bridge.child.kill("SIGKILL"), 5000).unref();
}
