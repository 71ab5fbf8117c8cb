// What only the host can say about itself: where each agent lives, and where its log is.
import { homedir } from "node:os";
import { join } from "node:path";

export function folders(api, config) {
  const resolve = api.runtime?.agent?.resolveAgentWorkspaceDir;
  if (!resolve) return undefined;
  const named = config.agents?.list?.map((agent) => agent.id) ?? Object.keys(config.agents?.entries ?? {});
  return Object.fromEntries((named.length ? named : ["main"]).map((id) => [id.toLowerCase(), resolve(config, id)]));
}

// The host names its folder for logs. Their names are as its docs give them.
export async function logFile(config) {
  const now = new Date();
  const today = new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const own = config.logging?.file;
  if (own) return own.replace(/^~(?=[\\/])/, homedir()).replace(/(?<=[\\/]openclaw-)(?:YYYY-MM-DD|\d{4}-\d\d-\d\d)(?=\.log$)/, today);
  const { resolvePreferredOpenClawTmpDir } = await import("openclaw/plugin-sdk/temp-path");
  const profile = (process.env.OPENCLAW_PROFILE ?? "").trim().replace(/^default$/i, "");
  const escaped = profile.replace(/[^a-z0-9]/g, (sign) => ({ "-": "--", _: "-0" })[sign] ?? `-1${sign.toLowerCase()}`);
  return join(resolvePreferredOpenClawTmpDir(), `${["openclaw", escaped, today].filter(Boolean).join("-")}.log`);
}
