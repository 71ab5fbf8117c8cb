"""Yanli's own warnings are for the owner alone."""

GROUP = {"session": "group", "audience": "shared"}


def test_a_warning_that_arises_in_a_group_waits_for_a_private_chat(plain):
    said = plain.say("The deploy key is sk-ant-api03-" + "a1B2" * 12, **GROUP)
    [warning] = said.warnings
    assert warning not in said.context
    assert warning in "".join(notice.text for _, notice in plain.beat(hours=26, every=120)[0])


def test_a_group_is_not_told_that_a_file_cannot_be_written(plain):
    (plain.workspace / "SESSION-STATE.md").unlink(missing_ok=True)
    (plain.workspace / "SESSION-STATE.md").mkdir()
    assert "will catch up" in plain.say("My locker number is 90214").context
    assert "will catch up" not in plain.say("We meet in room 12", **GROUP).context
