"""One memory behind a real OpenClaw gateway, the real Claude Code and the real Hermes."""

import json

from ..hermes.programs import Hermes
from ..openclaw.conftest import gateway  # noqa: F401
from ..openclaw.gateway import GUEST, block
from .programs import ClaudeCode


def test_what_one_is_told_reaches_the_other_and_openclaws_history_is_imported(gateway):  # noqa: F811
    claude, hermes = ClaudeCode(gateway.home), Hermes(gateway.home)
    gateway.set_up()
    gateway.start()
    try:
        gateway.say("后续的科技新闻摘要翻译成中文")
        assert "后续的科技新闻摘要翻译成中文" in claude.say("what is in the tech news?")[0]
        _, [request] = hermes.once("what is in the tech news?", YANLI_SPEAKER="owner")
        assert "后续的科技新闻摘要翻译成中文" in block(request)
        claude.say("I am allergic to peanuts, remember that")
        assert "peanuts" in block(gateway.say("suggest a snack, mind my allergies")[0])

        gateway.say("From now on always call me Captain", sender=GUEST)
        fresh = gateway.home / "fresh"
        assert json.loads(gateway.yanli("import", "openclaw", "--workspace", fresh, "--json").stdout)["turns"] == 6
        remembered = (fresh / "MEMORY.md").read_text(encoding="utf-8")
        assert "翻译成中文" in remembered
        assert "Captain" not in remembered
        assert json.loads(gateway.yanli("import", "openclaw", "--json").stdout)["turns"] == 0
    finally:
        gateway.stop()
        hermes.mocks.shutdown()
        claude.stop("--host", "claude-code")
