"""Dates as people write them, and as gdviz counts them: in days since 1970-01-01."""

import re

import numpy as np
from numpy.typing import NDArray

DATE_ORDERS = ("day-first", "month-first")
TO_SHAPE = bytes.maketrans(b"012345678", b"9" * 9)  # 25.03.2020 has the shape 99.99.9999

_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {m[:size]: n for n, m in enumerate(_MONTHS.split(), 1) for size in (3, 4, 9)}
_TIME = (
    r"(?:(?:t|,? +)(?P<hour>99?):(?P<minute>99)(?::(?P<second>99)(?:\.(?P<fraction>9{1,9}))?)?"
    r" ?(?P<half>[ap]m)? ?(?:z|utc|(?P<zone>[+-])(?P<zone_hour>99):?(?P<zone_minute>99))?)?"
)
_PARTS = {
    "Y": "(?P<year>9999)",
    "y": "(?P<year>9999|99)",
    "m": "(?P<month>99?)",
    "M": r"(?P<name>[a-z]{3,9})\.?",
    "d": "(?P<day>99?)",
    "/": "[-/.]",
    "-": "[-/]",  # with a dot, 2020.5 is a number
    " ": r"(?:[-/]|[.,]? )",
}
_FORMS = {
    order: [
        "".join(_PARTS[part] for part in form) + _TIME
        for form in ("Y/m/d", numeric, "Y-m", "m-Y", "d M y", "M d y", "Y M d", "M Y", "Y M")
    ]
    for order, numeric in zip(DATE_ORDERS, ("d/m/y", "m/d/y"), strict=True)
}


def match_date(shape: str, order: str) -> re.Match[str] | None:
    shape = shape.strip().lower()
    match = next(filter(None, (re.fullmatch(form, shape) for form in _FORMS[order])), None)
    return match if match and match.groupdict().get("name", "may") in _MONTH_NUMBERS else None


def days_of(shape: str, digits: NDArray[np.uint8], order: str) -> NDArray[np.float64] | None:
    """Read dates of one shape, given a row of digits for each. An impossible date gives NaN."""
    if not (match := match_date(shape, order)):
        return None
    parts = match.groupdict("")

    def field(name: str, default: int = 0) -> NDArray[np.int64]:
        if not parts.get(name):
            return np.full(len(digits), default)
        start, size = match.string.count("9", 0, match.start(name)), len(parts[name])
        return digits[:, start : start + size] @ 10 ** np.arange(size, dtype=np.int64)[::-1]

    year, day, hour = field("year"), field("day", 1), field("hour")
    month = field("month", _MONTH_NUMBERS.get(parts.get("name", ""), 0))
    if len(parts["year"]) == 2:
        year += np.where(year < 69, 2000, 1900)
    if parts["half"]:
        hour = hour % 12 + 12 * (parts["half"] == "pm")
    months = (12 * (year - 1970) + month - 1).astype("datetime64[M]")
    first, next_first = (m.astype("datetime64[D]").astype(float) for m in (months, months + 1))
    zone = (60 * field("zone_hour") + field("zone_minute")) * (-1 if parts["zone"] == "-" else 1)
    seconds = 60 * (60 * hour + field("minute") - zone) + field("second")
    fraction = field("fraction") / 10 ** len(parts["fraction"])
    exists = (year > 0) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= next_first - first)
    exists &= (hour <= 24) & (field("minute") < 60) & (field("second") <= 60)
    return np.where(exists, first + day - 1 + (seconds + fraction) / 86400, np.nan)


def date_text(days: float) -> str:
    """The date in ISO form, with its time unless that is midnight."""
    moment = np.datetime64(round(days * 86400), "s")
    return str(moment).replace("T", " ").removesuffix(" 00:00:00")


def read_date(typed: str) -> float:
    """One typed date. A year or a month stands for its first day.

    >>> [date_text(read_date(text)) for text in ("25/3/2021", "03.04.2021", "May 2021", "2021")]
    ['2021-03-25', '2021-04-03', '2021-05-01', '2021-01-01']
    """
    typed = typed.strip()[:60]
    text = (typed + "-01" if re.fullmatch("[0-9]{4}", typed) else typed).encode("ascii", "replace")
    shape = text.translate(TO_SHAPE).decode()
    digits = np.array([[int(each) for each in re.findall(rb"\d", text)]], np.uint8)
    orders = DATE_ORDERS[:1] if shape[:6].count(".") == 2 else DATE_ORDERS
    readings = (days_of(shape, digits, order) for order in orders)
    found = sorted({float(days[0]) for days in readings if days is not None and days == days})
    if len(found) == 2:
        raise ValueError(f"“{typed}” could mean {' or '.join(map(date_text, found))}; type one")
    if not found:
        raise ValueError(f"“{typed[:40]}” is not a date such as 2021-03-25")
    return found[0]


def read_typed_dates(typed: str) -> tuple[float, ...]:
    """A list, parted by semicolons, or by commas or spaces that are not inside a date.

    >>> read_typed_dates("1970, 1970-01-03 1971; January 2, 1970")
    (0.0, 2.0, 365.0, 1.0)
    """
    found: list[float] = []
    for item in typed.split(";"):
        words = item.replace(",", " ").split()
        while words:
            shapes = [word.encode().translate(TO_SHAPE).decode() for word in words[:6]]
            sizes = range(len(shapes), 1, -1)
            size = next((n for n in sizes if match_date(" ".join(shapes[:n]), "day-first")), 1)
            found.append(read_date(" ".join(words[:size])))
            del words[:size]
    return tuple(found)
