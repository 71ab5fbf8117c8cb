"""Times as people say them, heard on a Tuesday at 10:00."""

from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

import pytest

from yanli.errors import YanliError
from yanli.language import timezone
from yanli.reading.times import corrections, repeats
from yanli.reading.times import moments as times
from yanli.store import schedules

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


def written(words, now):
    try:
        found = [each for part in times.one_by_one(words) if (each := repeats.read(part, now))]
    except YanliError:
        return "!"
    slots = [
        at for each in found for at in (islice(schedules.slots(each.repeat, now, now), 3) if each.repeat else [each.at])
    ]
    return ", ".join(f"{at:%Y-%m-%d %H:%M}".removeprefix("2027-") for at in sorted(slots)[:3]) or "-"


def test_each_way_of_saying_a_time():
    now, misses = datetime.fromisoformat("2027-03-09T10:00+08:00"), []
    for line in (Path(__file__).parents[1] / "data/times.txt").read_text(encoding="utf-8").splitlines():
        words, _, expected = line.partition(" | ")
        if line.startswith("@"):
            now = datetime.fromisoformat(line[2:])
        elif expected and (found := written(words, now)) != expected:
            misses.append(f"{words}: {found}, and not {expected}")
    assert not misses, "\n".join(misses)


@pytest.mark.parametrize(
    ("first", "then", "expected"),
    [
        ("明早七点", "不对 六点五十", "03-10 06:50"),
        ("Friday at 8pm", "make it at 9", "03-12 21:00"),
        ("Friday at 8pm", "no, Thursday", "03-11 20:00"),
        ("Friday at 8pm", "an hour later", "03-12 21:00"),
        ("Friday at 8pm", "same time tomorrow", "03-10 20:00"),
        ("明晚十点", "改成晚上12点", "03-11 00:00"),
        ("明天九点", "早半小时", "03-10 08:30"),
        ("每年农历八月十五", "改成晚上八点", "09-15 20:00"),
        ("明天九点", "改成25点", None),
    ],
)
def test_a_correction_keeps_what_it_does_not_restate(first, then, expected):
    found = corrections.corrected(repeats.read(first, NOW), then, NOW)
    assert (found and f"{found.at:%m-%d %H:%M}") == expected


@pytest.mark.parametrize(
    ("schedule", "words", "expected"),
    [
        ("0 7 * * *", "周末就不用了", "0 7 * * 1-5"),
        ("0 7 * * *", "only on weekdays", "0 7 * * 1-5"),
        ("0 7 * * *", "只要工作日", "0 7 * * * on workdays"),
        ("0 7 * * 1-5", "节假日不用", "0 7 * * 1-5 on workdays"),
        ("0 7 * * 1-5", "not on Mondays", "0 7 * * 2,3,4,5"),
        ("0 7 * * *", "until Friday", "0 7 * * * until 2027-03-12T23:59:00+00:00"),
        ("0 7 * * *", "到周五就行", "0 7 * * * until 2027-03-12T23:59:00+00:00"),
        ("every 120m", "not at weekends", "every 120m on days 1,2,3,4,5 from 2027-03-09T12:00:00+00:00"),
        ("0 7 * * *", "not this weekend", None),
        ("0 7 * * *", "pause it until Friday", None),
        ("0 7 * * 1", "not on Mondays", None),
        ("0 7 15 * *", "only on weekdays", None),
    ],
)
def test_narrowing_a_series(schedule, words, expected):
    assert corrections.narrowed(schedule, words, NOW) == expected


@pytest.mark.parametrize(("written", "hours"), [("GMT+8", 8), ("Etc/GMT-8", 8), ("Etc/GMT+12", -12)])
def test_a_zone_in_the_profile_has_the_sign_that_its_name_means(written, hours):
    assert NOW.astimezone(timezone.named_in(written)).utcoffset().total_seconds() == hours * 3600
