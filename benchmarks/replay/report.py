"""The figures: what was kept, shown, held, sent back and pushed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean, median

from benchmarks.replay import learnt
from benchmarks.replay.record import Interruption, Record


def rows(name: str, records: Sequence[Record]) -> Iterator[str]:
    contexts = [message.context for record in records for message in record.messages]
    messages = len(contexts)
    replies, calls = sum(each.replies for each in records), sum(each.calls for each in records)
    others = sum(len(each.prompts) for each in records) - messages
    yield f"{name}: {messages} messages, {others} other prompts, {replies} replies, {calls} calls"
    yield _rate("kept in SESSION-STATE.md", sum(len(each.state) for each in records), messages, "messages")
    in_memory = _rate("kept in MEMORY.md", sum(len(each.memory) for each in records), messages, "messages")
    yield f"{in_memory}; {sum(len(each.memory_at_end) for each in records)} there at the end"
    yield _rate("kept as standing rules", sum(len(each.rules) for each in records), messages, "messages")
    yield _middle("shown, bytes", [len(context.encode()) for context in contexts])
    yield _middle("shown, lines", [context.count("\n- ") for context in contexts])
    briefings = ["\n".join(lines) for context in contexts if (lines := learnt.briefing_in(context))]
    yield f"{_middle('briefings, bytes', [len(each.encode()) for each in briefings])} ({len(briefings)})"
    yield _rate("lessons", sum(len(each.lessons) for each in records), calls, "calls")
    yield _by_kind("held", [each for record in records for each in record.held], calls, "calls")
    yield _by_kind("sent back", [each for record in records for each in record.sent_back], replies, "replies")
    yield _by_kind("marked", [each for record in records for each in record.marked], replies, "replies")
    yield _by_kind("pushed", [each for record in records for each in record.pushed], messages, "messages")
    for fault, count in sum((record.faults for record in records), Counter[str]()).most_common():
        yield f"  fault, {count} times: {fault}"


def _rate(name: str, count: int, total: int, unit: str) -> str:
    return f"  {name:<26}{100 * count / max(1, total):7.1f} per 100 {unit} ({count})"


def _middle(name: str, values: list[int]) -> str:
    return f"  {name:<26}{median(values or [0]):7.1f} median, {fmean(values or [0]):.1f} mean"


def _by_kind(name: str, interruptions: list[Interruption], total: int, unit: str) -> str:
    kinds = Counter(each.kind for each in interruptions).most_common()
    rate = _rate(name, len(interruptions), total, unit)
    return f"{rate}: {', '.join(f'{kind} {count}' for kind, count in kinds)}" if kinds else rate
