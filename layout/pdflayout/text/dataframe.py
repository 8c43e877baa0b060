"""A table's cells as a pandas DataFrame."""

from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import TYPE_CHECKING

from pdflayout.errors import OptionError
from pdflayout.text.amounts import Amount
from pdflayout.text.number_columns import NumberColumns, Value

if TYPE_CHECKING:
    import pandas

Span = tuple[int, int, int, int]  # a cell's row and column, and how many of each it takes


def data_frame(
    rows: Sequence[Sequence[str]], header_rows: int, spans: Iterable[Span], decimal_mark: str | None
) -> "pandas.DataFrame":
    is_whole = isinstance(header_rows, Integral) and not isinstance(header_rows, bool)
    if not (is_whole and 0 <= header_rows <= len(rows)):
        raise OptionError(f"header_rows takes a whole number from 0 to {len(rows)}, not {header_rows!r}")
    try:
        import pandas
    except ImportError as error:
        raise ImportError("to_pandas needs pandas: pip install pandas", name="pandas") from error

    columns = NumberColumns(len(rows[0]) if rows else 0, rows[header_rows:])
    values = list(columns.values(rows[header_rows:], decimal_mark))
    mixed = list(map(_has_several_currencies, zip(*values, strict=True)))
    body = [
        [
            text or None if is_mixed else _plain(value)
            for text, value, is_mixed in zip(*row, mixed, strict=True)
        ]
        for row in zip(rows[header_rows:], values, strict=True)
    ]
    return pandas.DataFrame(body, columns=_names(rows[:header_rows], spans) if header_rows else None)


def _has_several_currencies(column: Iterable[Value]) -> bool:
    """Such a column stays as printed, since a bare 5 would stand for both "$5" and "€5"."""
    return len({"".join(value.currency) for value in column if isinstance(value, Amount)} - {""}) > 1


def _plain(value: Value) -> int | float | str | None:
    if not isinstance(value, Amount):
        return value
    is_whole = not (value.decimals or value.is_percentage or value.has_exponent)
    return int(value.value) if is_whole else float(value.value)


def _names(header: Sequence[Sequence[str]], spans: Iterable[Span]) -> list[str]:
    """Each column's headers from the top down, as one name that no other column has."""
    levels = [list(row) for row in header]
    for row, column, _, width in spans:
        if row < len(levels):
            levels[row][column : column + width] = [levels[row][column]] * width
    names: list[str] = []
    for parts in zip(*levels, strict=True):
        name = plain = " ".join(filter(None, parts))
        for copy in range(1, len(names) + 1):
            name = f"{plain}.{copy}" if name in names else name
        names.append(name)
    return names
