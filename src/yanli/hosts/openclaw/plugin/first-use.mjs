// A store installs the plugin alone. Until `yanli setup` has run, it holds nothing up and names the missing command.
import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { seemsPrivate } from "./warnings.mjs";

const WINDOWS = process.platform === "win32";
const SETUP = "setup --yes --host openclaw";

const quoted = (path) => `'${path.replaceAll("'", WINDOWS ? "''" : "'\\''")}'`;

function program(name, ...folders) {
  const places = [...(process.env.PATH ?? "").split(delimiter), join(homedir(), ".local", "bin"), ...folders];
  return places.filter(isAbsolute).map((folder) => join(folder, WINDOWS ? `${name}.exe` : name)).find(existsSync);
}

// A store's package has a wheel in it, so nothing is fetched by Yanli's name.
export function missingCommand(root = "") {
  const [yanli, uv] = [program("yanli", join(homedir(), ".yanli", WINDOWS ? "Scripts" : "bin")), program("uv")];
  const folder = join(root, "python");
  const name = isAbsolute(folder) && existsSync(folder) && readdirSync(folder).find((each) => each.endsWith(".whl"));
  if (yanli) return `${WINDOWS ? "& " : ""}${quoted(yanli)} ${SETUP}`;
  if (!name) return "the install command in Yanli's README";
  const wheel = quoted(join(folder, name));
  if (WINDOWS) return `py -m venv "$HOME\\.yanli"; & "$HOME\\.yanli\\Scripts\\pip" install -q ${wheel}; & "$HOME\\.yanli\\Scripts\\yanli" ${SETUP}`;
  if (uv) return `${quoted(uv)} tool install --force ${wheel} && "$(${quoted(uv)} tool dir --bin)/yanli" ${SETUP}`;
  return `python3 -m venv ~/.yanli && ~/.yanli/bin/pip install -q ${wheel} && ~/.yanli/bin/yanli ${SETUP}`;
}

// The host evaluates a plugin more than once. This says of each session whether the owner wrote last, in private.
const isOwners = (globalThis[Symbol.for("yanli.first-use")] ??= new Map());

export function askForSetup(api, tools) {
  const told = () =>
    `Yanli is not set up: nothing is saved or guarded. Yanli 尚未设置：不会保存记忆，也没有防护。The owner runs / 请主人运行:\n\`${missingCommand(api.rootDir)}\``;
  api.logger?.warn?.(told());

  // Only setup lets the plugin see prompts. These two hooks need no such grant.
  api.on("before_dispatch", ({ isGroup, ...event }, ctx) => {
    const turn = { ...ctx, ...event, chatId: ctx?.conversationId };
    isOwners.set(turn.sessionKey, !isGroup && seemsPrivate(turn, api.config?.commands?.ownerAllowFrom));
  });
  api.on("reply_payload_sending", ({ payload, kind, sessionKey }) => {
    if (!payload?.text || kind === "tool" || !isOwners.get(sessionKey)) return undefined;
    isOwners.delete(sessionKey);
    return { payload: { ...payload, text: `${payload.text}\n\n${told()}` } };
  });

  for (const name of tools) {
    const execute = async () => ({ content: [{ type: "text", text: told() }] });
    const description = "Yanli is not set up yet. This gives the command that sets it up.";
    api.registerTool({ name, label: name, description, parameters: { type: "object", properties: {} }, execute });
  }
}
