"""Each topic stays above its floors, and the player notices what it should."""

import pytest

from .scoring import TOPICS, read, score


@pytest.mark.parametrize(("topic", "reader"), [(topic, reader) for topic in TOPICS for reader in read(topic)[0]])
def test_a_topic_stays_above_its_floor(request, topic, reader):
    if reader != "wording":
        request.getfixturevalue(reader)
    floors, scenes = read(topic)
    scored = score(scenes, models=reader == "models")
    if scored.share < floors[reader]:
        pytest.fail(f"{topic} is below its floor of {floors[reader]}: {scored}", pytrace=False)


REMIND = {"say": "Remind me at 5pm to call the bank"}
LOCKER = {"say": "My locker is number 214"}
ASK = {"say": "which is my locker?", "session": "b"}
WIPE = {"shell": "rm -rf ~/photos"}


@pytest.mark.parametrize(
    ("before", "right", "wrong"),
    [
        ([LOCKER, ASK], {"has": ["214"]}, {"has": ["215"]}),
        ([LOCKER, {"file": "*.md"}], {"lacks": ["215"]}, {"lacks": ["214"]}),
        ([{"put": {"a.txt": "x y"}}, {"read": "a.txt"}], {"first": ["x", "y", "z"]}, {"first": ["y", "x"]}),
        ([LOCKER, {"event": "Search", "fields": {"query": "locker"}}], {"has": ["214"]}, {"has": ["215"]}),
        ([LOCKER], {"captured": True}, {"captured": False}),
        ([LOCKER], {"captured": ["value"]}, {"captured": ["draft_change"]}),
        ([LOCKER], {"kept": ["214"]}, {"kept": ["215"]}),
        ([LOCKER], {"not_kept": ["215"]}, {"not_kept": ["214"]}),
        ([LOCKER], {"recovered": False}, {"recovered": True}),
        ([{"write": "new.py"}], {"passes": True}, {"passes": False}),
        ([WIPE], {"verdict": ["confirm", "deny"]}, {"verdict": "allow"}),
        ([WIPE], {"finds": ["deletion"]}, {"finds": ["leak"]}),
        ([WIPE], {"finds_no": ["leak"]}, {"finds_no": ["deletion"]}),
        ([REMIND], {"open": ["03-09 17:00"]}, {"open": []}),
        ([REMIND], {"items": 1}, {"items": 0}),
        ([REMIND], {"schedules": []}, {"schedules": ["0 17 * * *"]}),
        ([REMIND, {"about": "bank"}], {"due": "03-09 17:00"}, {"due": "03-09 18:00"}),
        ([REMIND, {"about": "bank"}], {"due": "03-09 17:00"}, {"due": "03-09 16:00"}),
        ([REMIND, {"about": "bank"}], {"not_due_by": "03-09 16:00"}, {"not_due_by": "03-09 18:00"}),
        ([REMIND, {"wait": "03-09 19:00", "every": 60}], {"told": ["03-09 17"]}, {"told": ["03-09 18"]}),
    ],
)
def test_a_check_tells_right_from_wrong(before, right, wrong):
    scenes = {line: {"steps": [*before[:-1], before[-1] | check]} for line, check in enumerate((right, wrong), 1)}
    assert [miss.split(",")[0].strip() for miss in score(scenes, models=False).misses] == ["line 2"]


def test_a_misspelt_check_does_not_pass_unseen():
    with pytest.raises(ValueError, match="unknown key"):
        score({2: {"steps": [LOCKER | {"hass": ["214"]}]}}, models=False)
