"""The lunar calendar, the solar terms, Easter, and China's working days.

Each library takes up to a tenth of a second to import, so it is imported by the function that needs it.
"""

from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

# The 24 solar terms, from the first in January.
TERMS = (
    *("小寒", "大寒", "立春", "雨水", "惊蛰", "春分", "清明", "谷雨", "立夏", "小满", "芒种", "夏至"),
    *("小暑", "大暑", "立秋", "处暑", "白露", "秋分", "寒露", "霜降", "立冬", "小雪", "大雪", "冬至"),
)
_JULIAN_DAY = 1_721_425  # less this, it is Python's ordinal


class Lunar(NamedTuple):
    year: int
    month: int  # negative for a leap month
    day: int
    length: int  # of its month

    def is_day(self, number: int) -> bool:
        """-1 is the last day, and so is the 30th in a month of 29 days."""
        return self.day == (self.length if number in {-1, 30} else number)


def lunar(day: date) -> Lunar:
    year = day.year if _lunar_months(day.year)[0][0] <= day else day.year - 1
    first, month, length = max(each for each in _lunar_months(year) if each[0] <= day)
    return Lunar(year, month, (day - first).days + 1, length)


@cache
def _lunar_months(year: int) -> list[tuple[date, int, int]]:
    from lunar_python import LunarYear

    months = LunarYear.fromYear(year).getMonthsInYear()
    return [(_day(each.getFirstJulianDay()), each.getMonth(), each.getDayCount()) for each in months]


@cache
def term(year: int, name: str) -> date:
    from lunar_python import LunarYear

    return _day(LunarYear.fromYear(year).getJieQiJulianDays()[2 + TERMS.index(name)])  # its list begins in December


def _day(julian: float) -> date:
    return date.fromordinal(int(julian + 0.5) - _JULIAN_DAY)


@cache
def easter(year: int) -> date:
    from dateutil.easter import easter

    sunday: date = easter(year)
    return sunday


@cache
def last_known_year() -> int:
    """China announces each year's holidays and swapped weekends in the autumn before."""
    from holidays.countries.china import ChinaStaticHolidays

    return max(ChinaStaticHolidays.special_public_holidays)


def is_workday(day: date, *, in_china: bool) -> bool:
    """After China's `last_known_year`, only its statutory holidays are known, and no weekend is swapped."""
    return day in _chinese_workdays(day.year) if in_china else day.weekday() < 5


@cache
def _chinese_workdays(year: int) -> frozenset[date]:
    from holidays import country_holidays

    china = country_holidays("CN", years=(year - 1, year, year + 1))  # a swap may cross the new year
    days = (date(year, 1, 1) + timedelta(count) for count in range(366))
    return frozenset(day for day in days if china.is_working_day(day))


def is_nth_workday(day: date, nth: int, *, in_china: bool) -> bool:
    """Of its month. -1 is the last."""
    days = (day.replace(day=1) + timedelta(count) for count in range(31))
    working = [each for each in days if each.month == day.month and is_workday(each, in_china=in_china)]
    return day in working and nth in {working.index(day) + 1, working.index(day) - len(working)}
