"""Times as people say them, heard on a Tuesday at 10:00."""

from datetime import UTC, datetime

import pytest

from yanli.reading.times import moments as times

NOW = datetime(2027, 3, 9, 10, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("remind me Friday", "03-12 09:00"),
        ("周五提醒我", "03-12 09:00"),
        ("in 20 minutes", "03-09 10:20"),
        ("in half an hour", "03-09 10:30"),
        ("一个半小时后叫我", "03-09 11:30"),
        ("at 4 to call the bank", "03-09 16:00"),
        ("at 8 tomorrow to pack", "03-10 08:00"),
        ("at 8", "03-09 20:00"),
        ("at 07:30", "03-10 07:30"),
        ("tonight", "03-09 20:00"),
        ("tomorrow at 6:30pm", "03-10 18:30"),
        ("明天下午三点半", "03-10 15:30"),
        ("明早8点", "03-10 08:00"),
        ("今晚十点", "03-09 22:00"),
        ("下周三中午", "03-17 12:00"),
        ("on Tuesday at 9am", "03-16 09:00"),
        ("on the 15th", "03-15 09:00"),
        ("月底", "03-31 09:00"),
        ("下个月5号", "04-05 09:00"),
        ("on 2 January", "01-02 09:00"),
        ("next week", "03-15 09:00"),
        ("Thursday that the rent is due Friday", "03-11 09:00"),
        ("the 3pm meeting, 15 minutes before", "03-09 14:45"),
        ("look at 3 options", None),
        ("早一点出门", None),
        ("yesterday at 5pm", None),
    ],
)
def test_moments(text, expected):
    found = times.moment(text, NOW)
    assert (found and f"{found.at:%m-%d %H:%M}") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("every day at 8am", "0 8 * * *"),
        ("每天晚上九点半", "30 21 * * *"),
        ("every weekday morning", "0 9 * * 1-5"),
        ("every Monday and Thursday at 5pm", "0 17 * * 1,4"),
        ("每周日", "0 9 * * 0"),
        ("每月15号", "0 9 15 * *"),
        ("every 2 hours", "every 120m"),
        ("每半小时", "every 30m"),
        ("hourly", "every 1h"),
        ("on Friday", None),
    ],
)
def test_repetitions(text, expected):
    assert times.repetition(text) == expected
