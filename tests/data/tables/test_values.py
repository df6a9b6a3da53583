"""Numbers and dates, and the choice between two readings."""

from datetime import date

import pytest

from gdviz.data.tables import AmbiguousTable, TableError, grid, read_table


def read_column(*cells, separator="\t", **options):
    rows = [f"{cell}{separator}{number * number}" for number, cell in enumerate(cells)]
    return read_table("\n".join([f"a{separator}b", *rows]).encode(), "a", "b", **options)


def days(year, month, day):
    return (date(year, month, day) - date(1970, 1, 1)).days


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("1.234", 1.234),
        ("0,125", 0.125),
        ("-.17", -0.17),
        ("+5.", 5),
        ("−6", -6),
        ("－２．５", -2.5),
        ("1,5E−3", 0.0015),
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1.234.567", 1234567),
        ("12,34,567", 1234567),
        ("1 234,5", 1234.5),
        ("1\u00a0234", 1234),
        ("1\u202f234", 1234),
        ("1\u2009234", 1234),
        ("1'234.5", 1234.5),
        (" $222.000,00 ", 222000),
        ("-$5", -5),
        ("$-5", -5),
        ("12,50 €", 12.5),
        ("EUR 7", 7),
        ("45 %", 45),
        ("($1,200.50)", -1200.5),
        ("12-", -12),
        ("123456789012345678901234567890", 1.2345678901234568e29),
    ],
)
def test_a_number_as_people_write_it(cell, value):
    assert read_column(cell, "3").x.tolist() == [value, 3]


@pytest.mark.parametrize("cell", ["1-2", "(5", "--5", "<5", "1,2,3", "12 34", "1e", "1e999", "1_0"])
def test_a_near_miss_is_reported_and_not_read(cell):
    table = read_column("1", "2", cell)
    assert (table.x.tolist(), table.left_out[0].lines) == ([1, 2], (4,))


@pytest.mark.parametrize(
    ("cell", "separator", "point", "comma"),
    [("1,234", "\t", 1234, 1.234), ("1.234", ";", 1.234, 1234)],
)
def test_an_ambiguous_number_is_put_to_the_user(cell, separator, point, comma):
    with pytest.raises(AmbiguousTable, match=f"line 3, “{cell}”") as caught:
        read_column("5", cell, separator=separator)
    assert caught.value.option == "decimal"
    assert caught.value.choices == {"point": f"{cell} is {point}", "comma": f"{cell} is {comma}"}
    assert caught.value.layout.x_columns == (1,)
    assert read_column(cell, separator=separator, decimal="point").x[0] == point
    assert read_column(cell, separator=separator, decimal="comma").x[0] == comma


def test_one_cell_far_down_settles_the_decimal_mark():
    assert read_column(*["1,234"] * 5000, "2,5").x[0] == 1.234
    assert read_column(*["1.234"] * 5000, "2,5").x[0] == 1234


def test_a_late_contradiction_is_never_passed_over(monkeypatch):
    monkeypatch.setattr(grid, "CHUNK_BYTES", 1000)
    with pytest.raises(AmbiguousTable, match="“2,5” on line 5002"):
        read_column(*["1.25"] * 5000, "2,5")


def test_another_column_settles_the_decimal_mark():
    assert read_table(b"a;b\n1.234;0,5\n2.500;1\n").x.tolist() == [1234, 2500]


def test_mixed_decimal_marks_are_put_to_the_user():
    with pytest.raises(AmbiguousTable, match=r"“1\.5” on line 2 and “2,5” on line 3"):
        read_column("1.5", "2,5")
    assert read_column("1.5", "2,5", decimal="comma").x.tolist() == [2.5]


def test_dropped_units_are_noted():
    assert "without “$”, “€”" in read_column("$1", "€2").notes[-1]


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("2020-03-25", days(2020, 3, 25)),
        ("2020/3/4", days(2020, 3, 4)),
        ("1958-03", days(1958, 3, 1)),
        ("1500-03-04", days(1500, 3, 4)),
        ("03.04.2020", days(2020, 4, 3)),
        ("25/03/2020", days(2020, 3, 25)),
        ("3/25/20", days(2020, 3, 25)),
        ("4-Mar-20", days(2020, 3, 4)),
        ("March 4, 2020", days(2020, 3, 4)),
        ("2020-03-04 06:00:00", days(2020, 3, 4) + 0.25),
        ("2020-03-04T14:00:00+02:00", days(2020, 3, 4) + 0.5),
        ("3/25/2020 6:00 PM", days(2020, 3, 25) + 0.75),
    ],
)
def test_a_date_becomes_days_since_1970(cell, value):
    table = read_column(cell)
    assert (table.x.tolist(), table.x_is_date) == ([value], True)
    assert "a is read as days since 1970-01-01" in table.notes[-1]


def test_an_ambiguous_date_is_put_to_the_user():
    with pytest.raises(AmbiguousTable, match="2020-04-03 or 2020-03-04") as caught:
        read_column("03/04/2020")
    assert (caught.value.option, list(caught.value.choices)) == (
        "dates",
        ["day-first", "month-first"],
    )
    assert read_column("03/04/2020", dates="month-first").x[0] == days(2020, 3, 4)
    assert read_column("03/04/2020", "25/04/2020").x[0] == days(2020, 4, 3)


def test_an_impossible_date_is_left_out():
    assert read_column("2021-02-28", "2021-02-30").left_out[0].reason == "a is not a date"


def test_an_unknown_option_is_refused():
    with pytest.raises(TableError, match="point or comma"):
        read_column("1", decimal="dot")


def test_a_column_of_two_labels_is_chosen_however_they_are_capitalised():
    assert read_table(b"a,b\n1,No\n2,yes\n5,no\n").y.tolist() == [0, 1, 0]
