// Carries out what a tick asks for: keep the host's cron jobs in step, deliver digests, and run work.
import { shared } from "./bridge.mjs";
import { logFile } from "./report.mjs";

const WORK_MS = 30 * 60_000;
const READING_MS = 5 * 60_000;

export function background(api, send, host, log) {
  const { runtime } = api;

  async function keepInStep(cron, hosted, wanted) {
    const keys = new Set(hosted.map((job) => job.declarationKey));
    for (const job of hosted) {
      const stale = job.declarationKey?.startsWith("yanli:") && !wanted.some((each) => each.declarationKey === job.declarationKey);
      if (stale && !job.state?.runningAtMs) await cron.remove(job.id).catch(log);
    }
    for (const job of wanted.filter((each) => !keys.has(each.declarationKey))) {
      try {
        await cron.add(job);
      } catch (error) {
        await send("job_refused", { job, cause: String(error?.message ?? error) });
      }
    }
  }

  async function push({ channel, to, accountId, text }) {
    const adapter = await runtime.channel.outbound.loadAdapter(channel);
    const limit = adapter.textChunkLimit ?? 4000;
    for (const part of adapter.chunker?.(text, limit) ?? [text]) await adapter.sendText({ cfg: host(), to, accountId, text: part });
  }

  const kinds = {
    // Through the agent's own runner, since one on a subscription has no key. It gets no tools and keeps no session.
    async completion({ prompt, agent, models: [model, ...others] }) {
      try {
        const { text, usage = {}, model: name } = await runtime.llm.complete({
          messages: [{ role: "user", content: prompt }],
          purpose: "yanli",
          agentId: agent,
          model: model || undefined,
          execution: { mode: "isolated-agent-runtime", timeoutMs: READING_MS },
        });
        const parts = [usage.inputTokens, usage.outputTokens, usage.cacheReadTokens, usage.cacheWriteTokens];
        return { ok: true, output: text, model: name, tokens: usage.totalTokens ?? parts.reduce((sum, part) => sum + (part ?? 0), 0) };
      } catch (error) {
        log(`reading with ${model || agent}: ${error.cause ?? error}`);
        return others.length ? kinds.completion({ prompt, agent, models: others }) : { ok: false, output: String(error.cause ?? error) };
      }
    },
    async system_event({ prompt, agent }) {
      const sessionKey = `agent:${agent}:${host().session?.mainKey ?? "main"}`;
      runtime.system.enqueueSystemEvent(prompt, { sessionKey });
      runtime.system.requestHeartbeat({ source: "hook", intent: "immediate", reason: "yanli", sessionKey });
      return { ok: true };
    },
    async agent_turn({ id, prompt, agent }) {
      const sessionKey = `agent:${agent}:subagent:yanli-${id}`;
      const { runId } = await runtime.subagent.run({ sessionKey, message: prompt, deliver: false });
      const { status, error, terminalReply } = await runtime.subagent.waitForRun({ runId, timeoutMs: WORK_MS });
      await runtime.subagent.deleteSession({ sessionKey }).catch(log);
      return { ok: status === "ok", output: error ?? terminalReply?.text };
    },
  };

  async function run(work) {
    const outcome = await kinds[work.kind](work).catch((error) => ({ ok: false, output: String(error) }));
    if (shared.timer) await send("work_result", { work: work.id, workspace: work.workspace, ...outcome });
  }

  let queue = Promise.resolve(); // work runs in turn, and never holds up a reminder
  async function tick(cron, quietSeconds) {
    const schedulerOff = (await cron?.isEnabled?.()) === false;
    const jobs = schedulerOff ? undefined : await cron?.list({ includeDisabled: true }).catch(log);
    const file = await logFile(host()).catch(log);
    const { result } = await send("tick", { jobs, schedulerOff, agents: host().agents, logFile: file, quietSeconds });
    if (!result) return;
    for (const work of result.work) {
      if (work.kind === "completion") run(work).catch(log); // a reading waits for no job
      else queue = queue.then(() => run(work)).catch(log);
    }
    for (const digest of result.digests) {
      const ok = await push(digest).then(() => true, (error) => (log(error), false));
      await send("delivered", { notices: digest.notices, workspace: digest.workspace, ok });
    }
    if (result.jobs) await keepInStep(cron, jobs, result.jobs);
  }

  return { tick };
}
