"""What the model has in view. It is never saved: the journal is the only record, and it is rebuilt from that."""

from collections.abc import Iterator, Sequence

from pydantic_ai.messages import (
    ModelMessage,
    ModelRequest,
    ModelResponse,
    TextPart,
    ToolCallPart,
    ToolReturnPart,
    UserPromptPart,
)

from yanli.host_events import Said
from yanli.text import both_ends, size

_BYTES_PER_TOKEN = 3  # about right for Chinese, and on the safe side for English


def newest_that_fit(record: Sequence[Said], tokens: int) -> list[Said]:
    """Messages and replies only, starting with a message."""
    kept: list[Said] = []
    for turn in (each for each in reversed(record) if each.role != "tool"):
        tokens -= size(turn.text) // _BYTES_PER_TOKEN
        if tokens < 0:
            break
        kept.append(turn)
    while kept and kept[-1].role != "message":
        kept.pop()
    return kept[::-1]


def as_message(turn: Said) -> ModelMessage:
    return prompt(turn.text) if turn.role == "message" else ModelResponse([TextPart(turn.text)])


def prompt(*texts: str) -> ModelRequest:
    return ModelRequest([UserPromptPart("\n\n".join(filter(None, texts)))])


def tokens_in(messages: Sequence[ModelMessage]) -> int:
    """The provider's last count, and an estimate of whatever came after it."""
    estimate = 0
    for message in reversed(messages):
        if isinstance(message, ModelResponse) and message.usage.input_tokens:
            return estimate + message.usage.total_tokens
        estimate += sum(size(text) for _, text in _parts(message)) // _BYTES_PER_TOKEN
    return estimate


def transcript(messages: Sequence[ModelMessage], characters: int) -> str:
    """Every line is shortened alike, so that the early turns are not the only ones to lose."""
    parts = [part for message in messages for part in _parts(message)]
    share = max(300, characters // max(1, len(parts)))
    return "\n".join(f"{who}: {both_ends(text, share)}" for who, text in parts)[-characters:]


def _parts(message: ModelMessage) -> Iterator[tuple[str, str]]:
    for part in message.parts:
        if isinstance(part, UserPromptPart | TextPart | ToolReturnPart):
            who = {"user-prompt": "user", "text": "assistant"}.get(part.part_kind, "result")
            yield who, str(part.content)
        elif isinstance(part, ToolCallPart):
            yield "call", f"{part.tool_name} {part.args_as_json_str()}"
