"""Schedules as people read them."""

import pytest

from yanli import Reminders

from ..helpers import yanli

SCHEDULES = [
    (
        "0 9 */20 * 1",
        "on the 1st and the 21st of every month (only every Monday) at 09:00",
        "每月1日、21日（仅限每周一） 09:00",
    ),
    (
        "0 9 * * * until 2027-04-03T09:00:00+00:00",
        "every day at 09:00, until 2027-04-03 09:00",
        "每天 09:00，到 2027-04-03 09:00 为止",
    ),
    ("5 9 * * *", "every day at 09:05", "每天 09:05"),
    ("0 17 * * 7", "every Sunday at 17:00", "每周日 17:00"),
    ("0 7 * * 1-5", "on weekdays at 07:00", "周一至周五 07:00"),
    ("0 8,20 * * MON,THU", "every Monday and Thursday at 08:00 and 20:00", "每周一、周四 08:00、20:00"),
    (
        "0 8 1,15,L * *",
        "on the 1st, the 15th and the last day of every month at 08:00",
        "每月1日、15日、最后一天 08:00",
    ),
    ("0 9 * * 1#1", "on the 1st Monday of every month at 09:00", "每月第1个周一 09:00"),
    ("0 9 * * 5L", "on the last Friday of every month at 09:00", "每月最后一个周五 09:00"),
    ("0 9 LW * *", "on the last weekday of every month at 09:00", "每月最后一个工作日（按周一至周五算） 09:00"),
    ("0 7 1 1 *", "on the 1st of January at 07:00", "每年1月1日 07:00"),
    ("0 9 * 6-8 6", "every Saturday (only in June to August) at 09:00", "每周六（仅限每年6月至8月） 09:00"),
    ("0 8 1 * 1", "on the 1st of every month and every Monday at 08:00", "每月1日、每周一 08:00"),
    ("0/15 * * * *", "every 15 minutes", "每 15 分钟"),
    ("*/30 9-17 * * 1-5", "on weekdays, every 30 minutes from 09:00 to 17:30", "周一至周五，09:00 至 17:30 每 30 分钟"),
    ("0 */2 * * *", "every 2 hours from 00:00 to 22:00", "00:00 至 22:00 每 2 小时"),
    ("5,35 * * * *", "at minute 5 and 35 of every hour", "每小时的第 5、35 分"),
    ("0 9-17 * * *", "every hour from 09:00 to 17:00", "09:00 至 17:00 每小时"),
    (
        "*/20 9,12,15 * * *",
        "every 20 minutes, in the hours that begin at 9, 12 and 15",
        "每 20 分钟，限 9、12、15 点这几个小时",
    ),
    ("every 90m", "every 90 minutes", "每 90 分钟"),
    ("every 2h on days 1,2,3,4,5", "every 2 hours (only on weekdays)", "每 2 小时（仅限周一至周五）"),
    ("30 7 * * * on workdays", "on China's working days at 07:30", "每个工作日 07:30"),
    ("0 9 * * * on workday -1", "on the last working day in China of every month at 09:00", "每月最后一个工作日 09:00"),
    (
        "0 9 15 8 * lunar shifted -3d",
        "on the 15th of lunar month 8 at 09:00, but 3 days earlier",
        "每年农历8月15日 09:00，提前 3 天",
    ),
    ("0 9 30 2 * lunar", "on the 30th of lunar month 2 at 09:00", "每年农历2月30日 09:00"),
    ("0 9 * * * on 清明", "on the solar term 清明 at 09:00", "每年清明 09:00"),
    ("0 9 * * 1,4 every 2 weeks", "every 2 weeks, on Monday and Thursday at 09:00", "每 2 周，周一、周四 09:00"),
    ("0 9 5 * * every 3 months", "every 3 months, on the 5th of the month at 09:00", "每 3 个月，当月5日 09:00"),
    (
        "0 9 * * * in America/New_York",
        "every day at 09:00, America/New_York time",
        "每天 09:00，按 America/New_York 时间",
    ),
    ("2027-03-12T09:00:00+08:00", "once, at 2027-03-12 01:00", "仅一次，2027-03-12 01:00"),
]


def test_each_kind_of_schedule_is_put_in_words(plain, settings):
    for number, (schedule, *_) in enumerate(SCHEDULES):
        plain.jobs("add", name=str(number), prompt="Count the plots", schedule=schedule)
    english = plain.jobs().jobs
    settings('language = "zh"')
    plain.restart()
    found = [(job.schedule, job.when, other.when) for job, other in zip(english, plain.jobs().jobs, strict=True)]
    assert found == SCHEDULES


@pytest.mark.parametrize(
    ("said", "words"),
    [
        (
            "Remind me on the first Monday of every month at 9am to pay the rent",
            "the 1st Monday of every month at 09:00",
        ),
        ("每个工作日早上七点半提醒我吃药", "每个工作日 07:30"),
    ],
)
def test_a_series_is_confirmed_and_listed_in_words(plain, said, words):
    context = plain.say(said).context
    [reminder] = plain.send(Reminders).reminders
    for shown in (context, yanli("remind", "--workspace", plain.workspace).stdout):
        assert words in shown
        assert reminder.schedule not in shown
