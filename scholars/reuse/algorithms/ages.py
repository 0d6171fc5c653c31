"""Which of two records is the earlier. Among equals, it is the one that arrived first."""

import re

from scholars.records.dates import iso_date

MONTH_AND_DAY = re.compile(r"(?P<year>\d{4})-(?P<month>\d\d)(?:-(?P<day>\d\d))?")
UNKNOWN = 99
UNDATED = 99_999_999


def day_number(year: int | None, date: str) -> int:
    """What is not known sorts last, since nothing shows that such a record came first.

    >>> day_number(2021, "2021-04-09"), day_number(2021, "2021-04"), day_number(2021, "Spring")
    (20210409, 20210499, 20219999)
    """
    if year is None:
        return UNDATED
    found = MONTH_AND_DAY.fullmatch(iso_date(date))
    month = day = UNKNOWN
    if found and int(found["year"]) == year:
        month = int(found["month"])
        day = int(found["day"] or UNKNOWN)
    return year * 10_000 + month * 100 + day


def order_is_known(first: int, second: int) -> bool:
    """Whether two day numbers differ in a part that both records give.

    >>> order_is_known(20210409, 20219999), order_is_known(20210409, 20210599)
    (False, True)
    """
    if UNDATED in (first, second):
        return False
    if first // 10_000 != second // 10_000:
        return True
    for unit in (100, 1):  # the month, then the day
        one, other = first // unit % 100, second // unit % 100
        if one != other:
            return UNKNOWN not in (one, other)
    return False
