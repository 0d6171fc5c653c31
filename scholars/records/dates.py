"""Years and dates, however they are written."""

import re
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Any

from dateutil import parser as dates

from scholars.records.text import clean_text

YEAR = re.compile(r"(?<!\d)(\d{4})(?:[01]\d[0-3]\d)?(?!\d)")
NO_YEAR = re.compile(r"(0|n\W*[ad]|s\W*d|none|null|unknown|undated|in press|forthcoming)?", re.I)
YEAR_FIRST = re.compile(r"(\d{4})[-/. ](0?[1-9]|1[0-2])(?!\d)(?:[-/. ]([0-3]?\d)(?!\d))?")
YEAR_LAST = re.compile(r"([0-3]?\d)([-/.])([0-3]?\d)\2(\d{4})")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = re.compile(rf"\b({'|'.join(MONTHS)})", re.I | re.A)
DAY = re.compile(r"(?<![\d:])(0?[1-9]|[12]\d|3[01])(?![\d:])")
SOLAR_HIJRI_OFFSET = 621  # right from the Persian new year in March to the end of December


@lru_cache(4096)
def year_in(text: str) -> int | None:
    """The year of a date in any usual spelling.

    >>> [year_in(text) for text in ("2021-04-09", "9.4.2021", "09-Apr-21", "spring")]
    [2021, 2021, 2021, None]
    """
    if match := YEAR.search(text):
        return int(match[1])
    try:
        found = dates.parse(text, default=datetime.min, ignoretz=True).year
    except (ValueError, ArithmeticError):
        return None
    if found == datetime.min.year:
        return None
    # A two-digit year means the latest one that has begun, or is about to.
    return found - 100 if found > datetime.now().year + 1 else found


def clean_year(value: Any) -> Any:
    if type(value) is int and 1000 <= value <= 9999:
        return value
    text = clean_text(value)
    if not isinstance(text, str):
        raise ValueError("should be a year, such as 2021")
    if NO_YEAR.fullmatch(text[:100].strip(" .-–—?/()[]")):
        return None
    ungrouped = re.sub(r"^([12])[, ](\d{3})$", r"\1\2", text)  # a spreadsheet may write 2,021
    if year := year_in(ungrouped[:100]):
        return year
    raise ValueError(f"“{text[:40]}” holds no year")


@lru_cache(4096)
def iso_date(text: str) -> str:
    """As much of the date as is certain. 01/02/2024 is not guessed at, and stays as it is.

    >>> [iso_date(text) for text in ("2017 Nov 15", "2017/3//", "2017", "01/02/2024")]
    ['2017-11-15', '2017-03', '', '01/02/2024']
    """
    if match := YEAR_FIRST.match(text):
        year, month, day = match.groups()
    elif match := YEAR_LAST.match(text):
        day, separator, month, year = match.groups()
        if int(month) > 12:
            day, month = month, day
        elif int(day) <= 12 and int(day) != int(month) and separator != ".":
            return match[0]
    elif (named := MONTH.search(text)) and (found := YEAR.search(text)):
        days = DAY.search(text)
        year = found[1]
        month = MONTHS.index(named[1].lower()) + 1
        day = days[1] if days else None
    else:
        return ""
    if day and int(day):
        return f"{year}-{int(month):02}-{int(day):02}"
    return f"{year}-{int(month):02}"


def from_serial(text: str) -> str:
    """A spreadsheet's count of days, as it is left in a cell that has lost its date format.

    >>> from_serial("44305"), from_serial("2021")
    ('2021-04-19', '2021')
    """
    if len(text) == 5 and text.isdecimal():
        return (date(1899, 12, 30) + timedelta(int(text))).isoformat()
    return text


def from_solar_hijri(year: int) -> int:
    """The Gregorian year of a Persian work, which may be dated in either calendar.

    >>> from_solar_hijri(1383), from_solar_hijri(2004)
    (2004, 2004)
    """
    return year + SOLAR_HIJRI_OFFSET if 1250 <= year < 1450 else year
