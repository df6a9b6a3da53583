"""Numbers as people type them."""

import re
from decimal import Decimal

PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?", re.ASCII | re.IGNORECASE)
GROUP_GAP = re.compile(r"(?<=\d)[\s_'’](?=\d{3}(?!\d))")  # 1 000 000, 1'000
MAX_LENGTH = 200
MAX_LIST = 20


def is_grouped(text: str, mark: str) -> bool:
    return bool(re.fullmatch(rf"[+-]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+", text))


def read_decimal(typed: str, whole: bool = False) -> Decimal:
    """The number with the digits that were typed. `whole` says that no fraction is expected.

    >>> [float(read_decimal(text)) for text in ("0,05", "5e-2", " .05 ", "−1.234,5")]
    [0.05, 0.05, 0.05, -1234.5]
    """
    typed = typed.strip()
    if not typed:
        raise ValueError("type a number")
    text = GROUP_GAP.sub("", typed[:MAX_LENGTH].replace("−", "-").replace("–", "-"))
    for mark, other in (",.", ".,"):
        if not is_grouped(text.partition(other)[0], mark):
            continue
        if other in text or text.count(mark) > 1 or (whole and mark == ","):
            text = text.replace(mark, "")
        elif mark == "," or whole:
            large, small = text.replace(mark, ""), f"{float(text.replace(',', '.')):g}"
            raise ValueError(f"“{typed}” could mean {large} or {small}; type one of those")
        break
    text = text.replace(",", ".")
    if len(typed) > MAX_LENGTH or not PLAIN.fullmatch(text):
        raise ValueError(f"“{typed[:40]}” is not a number")
    return Decimal(text)


def slack_of(number: Decimal) -> float:
    """Half a unit of the last digit."""
    return float(Decimal(5).scaleb(int(number.as_tuple().exponent) - 1))


def read_numbers(typed: str, most: int = MAX_LIST) -> tuple[float, ...]:
    """A list, parted by spaces, semicolons, or commas that cannot be decimal marks.

    >>> read_numbers("3.5, 7"), read_numbers("3,5 7"), read_numbers("10,20,30")
    ((3.5, 7.0), (3.5, 7.0), (10.0, 20.0, 30.0))
    """
    items: list[str] = []
    for word in re.findall(r"[^\s;]+", re.sub(r",(\s|$)", " ", typed)):
        is_one = is_grouped(word.partition(".")[0], ",") or is_grouped(word.partition(",")[0], ".")
        is_list = not is_one and ("." in word or word.count(",") > 1)
        items += word.split(",") if is_list else [word]
    if len(items) > most:
        raise ValueError(f"the limit is {most} numbers")
    numbers = tuple(float(read_decimal(item)) for item in items)
    if any(abs(number) > 1e50 for number in numbers):
        raise ValueError("the limit is 1e50")
    return numbers
