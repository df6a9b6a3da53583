"""The options that say how to read a file, for Python, the command line and the page.

They stand apart from `tables/`, so that listing them does not import the reader.
"""

from typing import NamedTuple

from gdviz.data.dates import DATE_ORDERS


class Option(NamedTuple):
    help: str
    choices: tuple[str, ...] = ()


OPTIONS = {
    "decimal": Option("the decimal mark", ("point", "comma")),
    "dates": Option("the order in 03/04/2020", DATE_ORDERS),
    "sheet": Option("a workbook's sheet, by name"),
    "encoding": Option("of text that is not Unicode, such as cp1251"),
    "header": Option("the line that names the columns, or 0 for none"),
    "along": Option("which way x and y run", ("columns", "rows")),
    "doubtful": Option("what to do with rows that may not be data", ("keep", "drop")),
    "keep": Option("lines to put back, such as 7,12-15"),
    "drop": Option("lines to leave out, such as 7,12-15"),
}
