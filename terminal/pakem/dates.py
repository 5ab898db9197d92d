"""Dates as people write them. One that can be read in two ways is refused."""

import re
import unicodedata
from datetime import date

from pakem.errors import InputError

# Not the calendar module's names, which change with the locale.
_MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
_MIDNIGHT = re.compile(r"[ t]+00:00(:00(\.0+)?)?z?$")
_ADVICE = "Write it as YYYY-MM-DD."


def parse_date(typed: str) -> date:
    text = _MIDNIGHT.sub("", unicodedata.normalize("NFKC", typed).strip().lower())
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b|\bof\b", "", text)
    if re.fullmatch(r"(19|20)\d{6}", text):
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    parts = re.findall(r"[0-9]{1,4}|[^\W\d_]+", text)
    numbers = [part for part in parts if part.isdigit()]
    years = [number for number in numbers if len(number) == 4]
    others = [int(number) for number in numbers if len(number) != 4]
    if len(parts) != 3 or len(years) != 1 or not others:
        raise InputError(f"{typed!r} is not a date with a four-digit year. {_ADVICE}")

    if len(others) == 1:
        month, day = _month_named(next(part for part in parts if not part.isdigit())), others[0]
    elif parts[0] == years[0]:
        month, day = others
    elif "." in text or others[0] > len(_MONTHS) or others[0] == others[1]:
        # Dates with dots put the day first wherever they are used.
        day, month = others
    elif others[1] > len(_MONTHS):
        month, day = others
    else:
        raise InputError(f"{typed!r} could have the day or the month first. {_ADVICE}")
    try:
        return date(int(years[0]), month, day)
    except ValueError:
        raise InputError(f"{typed!r} is not a day in the calendar. {_ADVICE}") from None


def _month_named(word: str) -> int:
    for number, name in enumerate(_MONTHS, start=1):
        if len(word) >= 3 and name.startswith(word):
            return number
    raise InputError(f"{word!r} is not an English month. {_ADVICE}")
