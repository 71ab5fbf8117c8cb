// What the owner must hear goes along with a reply, and only in their own direct chat.
import { shared } from "./bridge.mjs";

const NOT_SAVED = "Yanli: this message may not have been saved to memory. 这条消息可能没有存入记忆。(yanli doctor)";
const MISSED = "Yanli: a message in another chat may not have been saved to memory. 另一个聊天中有消息可能没有存入记忆。(yanli doctor)";
export const RECOVER = "If Yanli was removed, install it and run `yanli setup`, or run `openclaw plugins uninstall yanli`.";
const REMOVED = `Yanli is gone: nothing is saved or guarded. Yanli 已不存在：不再保存记忆，也不再防护。${RECOVER}`;
const LOCAL = ["", "webchat", "tui", "cli"];
const MOST = 500;

// `known` is what the bridge last said of each sender in each chat. `due` is by run, since direct chats share a session.
// `unsaved` has the runs of other chats that the owner has yet to hear of.
const state = (shared.warnings ??= { known: new Map(), due: new Map() });
state.unsaved ??= new Map();

function put(map, key, value) {
  map.delete(key);
  map.set(key, value);
  if (map.size > MOST) map.delete(map.keys().next().value);
}

// For when the bridge has never answered about this chat.
export function seemsPrivate({ sessionKey, channel, chatId, senderId }, owners = []) {
  if (/:(group|channel|room|subagent|hook):/.test(sessionKey ?? "")) return false;
  if (LOCAL.includes(channel ?? "")) return true;
  const direct = senderId && String(chatId).split(":").pop() === String(senderId);
  return Boolean(direct) && (!owners.length || owners.some((each) => [senderId, `${channel}:${senderId}`].includes(String(each))));
}

export function note(ctx, answer, { owners, removed }) {
  if (ctx?.trigger !== "user" && !answer.tell) return;
  const chat = JSON.stringify([ctx.sessionKey, ctx.channel, ctx.chatId, ctx.senderId]);
  if (!answer.error) put(state.known, chat, answer.private);
  const isPrivate = Boolean(state.known.get(chat) ?? (answer.error && seemsPrivate(ctx, owners)));
  const earlier = state.due.get(ctx.runId)?.text; // a send-back builds the prompt again
  const own = answer.error ? (removed ? REMOVED : NOT_SAVED) : answer.tell;
  if (!isPrivate && (answer.error || answer.unsaved)) put(state.unsaved, ctx.runId, true);
  put(state.due, ctx.runId, { sessionKey: ctx.sessionKey, isPrivate, text: isPrivate ? (earlier ?? own) : undefined });
}

// On a busy machine the bridge answers late, though as a rule before the model has. The message was saved after all.
export function takeBack(ctx, answer) {
  if (answer.error) return;
  state.unsaved.delete(ctx?.runId);
  state.due.delete(ctx?.runId);
  note(ctx, answer, {});
}

// A reply that names no run is that of its session's newest.
export function take({ sessionKey, runId }) {
  const due = runId ? state.due.get(runId) : [...state.due.values()].findLast((each) => each.sessionKey === sessionKey);
  if (!due?.isPrivate) return undefined;
  const text = [due.text, state.unsaved.size && due.text !== REMOVED && MISSED].filter(Boolean).join("\n");
  Object.assign(due, { isPrivate: false, text: undefined });
  state.unsaved.clear();
  return text;
}
