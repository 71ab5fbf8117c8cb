// Passes OpenClaw's hooks to Yanli's bridge and returns what it answers. The decisions are made in Python.
import { background } from "./background.mjs";
import { ask, isRemoved, shared, stop } from "./bridge.mjs";
import { folders } from "./report.mjs";
import { askForSetup } from "./first-use.mjs";
import * as warnings from "./warnings.mjs";

const HOOK_MS = 2000;
const GUARD_MS = 10_000;
const SLOW_MS = 90_000;
const HOOKS = [
  "before_dispatch", "before_prompt_build", "before_agent_finalize", "llm_output", "agent_end",
  "message_received", "before_compaction", "after_compaction", "before_reset", "session_end", "subagent_spawned",
];
const CONTEXT = [
  "runId", "agentId", "sessionKey", "sessionId", "workspaceDir", "trigger", "channel", "chatId", "senderId",
  "inputProvenance", "contextTokenBudget", "requesterSessionKey", "accountId", "conversationId", "modelProviderId", "modelId",
];
const text = (description) => ({ type: "string", description });
// Each tool's description and arguments. The first argument is required.
const TOOLS = {
  yanli_search: ["Search everything the owner has said and written down, in Chinese or English.", { query: text("What to look for. May name a time, such as last Tuesday.") }],
  yanli_remember: ["Keep a note of your own in long-term memory. The owner's words are saved already.", { text: text("One self-contained sentence.") }],
  yanli_forget: ["Erase a memory for good, when the owner asks for that.", { text: text("The id of a fact from yanli_search, or words that it contains.") }],
  yanli_remind: ["Set a reminder that the owner asked for, when Yanli has not set it or has it wrong. Never make a time up: ask.", {
    text: text('The thing itself, in the owner\'s language: "call the bank". Empty, with no time, lists the reminders.'),
    when: text('An ISO time, a cron expression or words ("Friday 10am", "next time I book a flight"), in the owner\'s time zone.'),
  }],
  yanli_jobs: ["Schedule work whose result is checked and sent to the owner. Reminders and watches are set up already.", {
    action: { type: "string", enum: ["add", "list", "run", "pause", "resume", "remove", "history"] },
    name: text("The job's name."),
    prompt: text("What an agent with no history is to do."),
    schedule: text('A cron expression, an interval such as "every 2h", or an ISO time, in the owner\'s time zone.'),
    kind: { type: "string", enum: ["agentTurn", "systemEvent"], description: "agentTurn does the work; systemEvent only prompts the main conversation." },
    check_file: text("A file that each run must change."),
    check_output: text("A regular expression that the answer must match."),
  }],
  yanli_propose: ["Propose a change to your own rules (AGENTS.md, SOUL.md, TOOLS.md, a skill). The owner decides.", {
    path: text("The file."),
    old: text("The text to replace; leave out to add at the end."),
    new: text("The new text."),
    evidence: text("What happened that calls for it."),
    saving: text("How it solves more future problems at less cost."),
    check: text("A shell command that passes only if the change works."),
  }],
};

// A whole history is too much to send on every hook; its last reply has the token count.
function slim({ messages, ...event } = {}) {
  const lastAssistant = event.lastAssistant ?? messages?.findLast((message) => message?.role === "assistant");
  return { ...event, lastAssistant, fresh: messages?.length === 0 };
}

function textOf(result) {
  const content = result?.content ?? result ?? "";
  if (Array.isArray(content)) return content.filter((part) => part?.type === "text").map((part) => part.text).join("\n");
  return typeof content === "string" ? content : JSON.stringify(content);
}

const chatKey = (channel, chat) => `${channel}:${chat}`.toLowerCase();

export default {
  id: "yanli",
  register(api) {
    const config = api.pluginConfig ?? {};
    if (!config.command) return askForSetup(api, Object.keys(TOOLS));
    const tickSeconds = config.tickSeconds ?? 30;
    const log = (text) => api.logger?.warn?.(`yanli: ${text}`);

    process.env.YANLI_PLUGIN = "1"; // tells a runner's own Yanli hooks that this plugin has its turns in hand

    const host = () => api.runtime?.config?.current?.() ?? api.config ?? {};

    async function send(event, payload, ctx = {}, timeoutMs = HOOK_MS, late) {
      const answer = await ask(config, {
        event,
        payload,
        session: ctx.sessionKey ?? payload.sessionKey ?? ctx.sessionId,
        ctx: Object.fromEntries(CONTEXT.map((name) => [name, ctx[name]])),
        owners: host().commands?.ownerAllowFrom,
        skillFolders: host().skills?.load?.extraDirs,
        hasGroups: Object.values(host().channels ?? {}).some((channel) => channel?.groupPolicy === "open" || channel?.groups),
        folders: folders(api, host()),
        elsewhere: config.elsewhere,
      }, timeoutMs, log, late);
      if (answer.error) log(`${event}: ${answer.error.message ?? answer.error}`);
      return answer;
    }

    // No hook names a group. The host keeps its title with the session.
    function groupTitle({ agentId, sessionKey }) {
      try {
        const entry = /:(group|channel|room):/.test(sessionKey) && api.runtime.agent.session.getSessionEntry({ agentId, sessionKey });
        return entry?.subject ?? entry?.groupChannel;
      } catch (error) {
        return log(`no title for ${sessionKey}: ${error}`);
      }
    }

    for (const hook of HOOKS) {
      api.on(hook, async (event, ctx) => {
        const begins = hook === "before_prompt_build" && ctx?.trigger === "user";
        if (begins && ctx.chatId) shared.turns.set(chatKey(ctx.channel, ctx.chatId), { sessionKey: ctx.sessionKey, runId: ctx.runId });
        const late = hook === "before_prompt_build" ? (answer) => warnings.takeBack(ctx, answer) : undefined;
        const answer = await send(hook, { ...slim(event), groupTitle: begins ? groupTitle(ctx) : undefined }, ctx, HOOK_MS, late);
        const removed = answer.error && isRemoved(config);
        if (hook === "before_prompt_build") warnings.note(ctx, answer, { owners: host().commands?.ownerAllowFrom, removed });
        return answer.result ?? undefined;
      });
    }

    // Unlike the rest, this fails closed, for as long as Yanli is installed.
    api.on("before_tool_call", async (event, ctx) => {
      const { result, error } = await send("before_tool_call", { ...event, buttons: config.approvalButtons }, ctx, GUARD_MS);
      if (error && isRemoved(config)) return undefined;
      if (error) return { block: true, blockReason: `Yanli could not check this call, so it is refused. \`yanli doctor\` has more. ${warnings.RECOVER}` };
      return result ?? undefined;
    });

    api.registerAgentToolResultMiddleware?.(async ({ result, ...event }, ctx) => {
      const parts = result?.content ?? [];
      const output = textOf(result);
      const { exitCode, status } = result?.details ?? {};
      const { result: text } = await send("tool_result", { ...event, args: undefined, output, exitCode, status }, ctx, GUARD_MS);
      return text ? { result: { ...result, content: [{ type: "text", text }, ...parts.filter((part) => part.type !== "text")] } } : undefined;
    }, { runtimes: ["openclaw", "codex"] });

    api.on("after_tool_call", async ({ toolName, toolCallId, result, error }, ctx) => {
      await send("after_tool_call", { toolName, toolCallId, output: textOf(result) || error, isError: Boolean(error) }, ctx, GUARD_MS);
    });

    // The text to send instead, if any; "" for none. What the owner must hear goes along, whether or not the model passes it on.
    async function outgoing(hook, text, { sessionKey, runId }, delivery) {
      const { result, again } = await send(hook, { runId, delivery }, { sessionKey }, GUARD_MS);
      if (again) api.runtime.subagent.run({ sessionKey, message: again, deliver: true }).catch(log);
      if (result === "") return result;
      const tell = warnings.take({ sessionKey, runId });
      return result || tell ? [result ?? text, tell].filter(Boolean).join("\n\n") : undefined;
    }

    api.on("reply_payload_sending", async ({ payload, kind, ...turn }) => {
      if (!payload?.text || kind === "tool") return undefined;
      const text = await outgoing("reply_payload_sending", payload.text, turn, turn.runId);
      return text === undefined ? undefined : { payload: { ...payload, text } };
    });

    // WeChat delivers replies itself, past the hook above. It names no session, and marks them with a run id of its own.
    api.on("message_sending", async ({ to, content, metadata }) => {
      const turn = metadata?.runId && shared.turns.get(chatKey(metadata.channel, to));
      if (!turn || !content) return undefined;
      const text = await outgoing("message_sending", content, turn, metadata.runId);
      return text === undefined ? undefined : { content: text, cancel: !text && !metadata.mediaUrls };
    });

    for (const [name, [description, properties]] of Object.entries(TOOLS)) {
      api.registerTool((ctx) => ({
        name,
        label: name,
        description,
        parameters: { type: "object", properties, required: Object.keys(properties).slice(0, 1) },
        async execute(_call, params) {
          const answer = await send(name.replace("yanli_", ""), params ?? {}, ctx, SLOW_MS);
          const text = answer.result ?? `Yanli failed: ${answer.error?.message ?? answer.error}`;
          return { content: [{ type: "text", text }] };
        },
      }), { name });
    }

    const aside = (event, payload) => send(event, payload, { sessionKey: "yanli:tick" }, SLOW_MS);
    const { tick } = background(api, aside, host, log);
    api.on("cron_changed", async (event) => {
      if (event.action === "started" || event.action === "finished") await aside("cron_changed", event);
    });

    api.registerService({
      id: "yanli",
      start(ctx) {
        const next = () => {
          const timer = setTimeout(async () => {
            await tick(ctx?.getCron?.(), config.quietSeconds).catch(log);
            if (shared.timer === timer) next();
          }, tickSeconds * 1000);
          shared.timer = timer.unref();
        };
        clearTimeout(shared.timer);
        next();
        process.env.YANLI_PLUGIN = "1";
        send("gateway_start", {}).catch(log); // loads the models before the first message
      },
      stop() {
        clearTimeout(shared.timer);
        shared.timer = undefined;
        delete process.env.YANLI_PLUGIN;
        stop();
      },
    });
  },
};
