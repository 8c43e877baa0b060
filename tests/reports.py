"""Pages with tables, for the tests of what is done with them."""

from minipdf import document, rule, text

TOLLS = [
    ["Boat", "Licence", "Length", "Toll"],
    ["Teal", "007", "13.5", "1,210.80"],
    ["Heron", "112", "9.6", "(7.68)"],
    ["Coot", "450", "21.1", "–"],
]
MORE_TOLLS = [["Grebe", "093", "17.2", "13.76"], ["Swan", "310", "20.9", "16.72"]]
STOCK = [["Part", "Count"], ["Rope", "12"], ["Oar", "4"], ["Pump", "1"]]


def table(y, rows, xs=(72, 220, 300, 400), has_header=True):
    """Labels at the first x, and figures that end at the others."""
    cells = (
        text(
            x,
            y + 14 * number,
            cell,
            font="SansBold" if has_header and not number else "Sans",
            align=column > 0,
        )
        for number, row in enumerate(rows)
        for column, (x, cell) in enumerate(zip(xs, row, strict=False))
        if cell
    )
    return "".join(cells) + rule(72, y + 4, xs[len(rows[0]) - 1], y + 4) * has_header


def report():
    """A table under a heading, and a captioned one that goes on overleaf."""
    first = text(72, 100, "Stores", 14, "SansBold") + table(130, STOCK)
    first += text(72, 660, "Table 2. Tolls in May") + table(685, TOLLS)
    return document([first, table(90, [TOLLS[0], *MORE_TOLLS])])


def spanned():
    """A header over two columns, beside one over two rows."""
    head = text(72, 100, "Grain", font="SansBold") + text(
        245, 100, "Sold in the year", font="SansBold", align=0.5
    )
    body = [["", "Sacks", "Price"], ["Barley", "120", "3.50"], ["Oats", "98", "4.10"], ["Rye", "7", "2.25"]]
    return document([head + rule(185, 104, 300, 104) + table(116, body)])
