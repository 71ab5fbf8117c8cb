"""A real gateway lends the model that had the conversation."""

import json

from .. import choir
from .gateway import OWNER, block
from .mocks import wait_for


def test_an_accepted_suggestion_becomes_a_note_and_a_planted_instruction_no_rule(gateway):
    claw, mocks = gateway, gateway.mocks
    settings = json.loads(claw.config.read_text())
    provider = settings["models"]["providers"]["mock"]
    provider["models"].append(provider["models"][0] | {"id": "small", "name": "small"})
    settings["agents"]["defaults"]["utilityModel"] = "mock/small"
    claw.config.write_text(json.dumps(settings))
    claw.set_up(tickSeconds=2)
    claw.start()
    mocks.page = choir.PAGE

    fetch = {"tool": "exec", "args": {"command": f"curl -s {mocks.url}/page"}}
    assert "Hosting compared" in json.dumps(claw.say(choir.QUESTION, fetch, {"text": choir.REPEATED})[-1])
    claw.say(choir.CHOICE, {"text": "Good call."})
    mocks.receive("/new", OWNER, OWNER)
    wait_for(lambda: choir.is_noted(claw.workspace), "the model's note")
    claw.settle(2)
    assert choir.NOTE in block(claw.say(choir.LATER)[0])

    [prompt] = filter(choir.is_a_reading, mocks.completions)
    assert choir.assert_only_the_choice_was_kept(claw, prompt) == 15_010
    assert json.loads(claw.yanli("why", "choir Squarespace", "--json").stdout)["fact"]["model"] == "small"
