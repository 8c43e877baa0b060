"""Write the golden PDFs. Run `python goldens/refresh.py` afterwards for their expected text.

Everything that they say is made up.
"""

from pathlib import Path

from minipdf import document, rule, text
from typeset import BODY_FONT, Column, row, shade

HERE = Path(__file__).resolve().parent


def paper() -> bytes:
    """Two justified columns under a title, with a footnote, a table, a list and a stamp in the margin."""
    title = text(306, 84, "How Much Work Can a Tide Mill Do?", 18, "SerifBold", align=0.5)
    subtitle = text(306, 104, "A sample paper with made-up figures", 11, "SerifItalic", align=0.5)
    stamp = "BT /Sans 9 Tf 0 1 -1 0 40 440 Tm (Sample copy, not for citation) Tj ET\n"
    number = text(306, 560, "1", 10, "Serif", align=0.5)
    page = title + subtitle + _paper_left() + _paper_right() + number + stamp
    info = {4: "<< /Title (How Much Work Can a Tide Mill Do?) /Producer (goldens/make.py) >>"}
    return document([page], fonts=BODY_FONT, objects=info, trailer="/Info 4 0 R ")


def _paper_left() -> str:
    column = Column(x=72, width=224, y=130)
    column.heading("Abstract")
    column.paragraph(
        """A tide mill fills its pond on the flood and grinds while the pond emp~ties. We fol~lowed four
        re~stored mills through a year of tides and found that the shape of the pond mat~ters more than the
        size of the wheel. The long-term yield of a shal~low pond was half that of a deep one of the same
        area."""
    )
    column.heading("1  Introduction")
    column.paragraph(
        """Millers on the coast never waited for rain. Twice a day the sea lifted the gates, and twice a day
        it left be~hind a pond~ful of wa~ter that stood higher than the creek out~side. The price of such
        re~li~a~bil~ity was a work~ing day that moved by fifty min~utes with ev~ery turn of the
        cal~en~dar.^1"""
    )
    column.paragraph(
        """Old ac~counts call a good mill one that “never lost a tide”, but they sel~dom say how much flour
        a tide was worth. Re~stora~tion has made it pos~si~ble to mea~sure this di~rectly, and to set the
        re~sult be~side the miller’s own ledgers.""",
        indent=12,
    )
    column.heading("2  Method")
    column.paragraph(
        """We fixed a float gauge in each pond and a counter on each shaft. Both were read once a minute,
        and the flour was weighed at the end of ev~ery shift. Gauges drift as weed grows on them, so any
        long-term com~par~i~son needs a fresh cal~i~bra~tion each month. Shifts on which the wheel was
        stopped for re~pairs were left out, and so were the few neap tides that were much
        too weak to""",
        ends=False,
    )
    note = Column(x=72, width=224, y=column.y + 14, size=8, leading=10)
    note.paragraph("^1Many millers slept in the mill, and were woken by the sound of the gates clos~ing.", 8)
    return "".join([*column.operators, rule(72, column.y + 2, 140, column.y + 2), *note.operators])


def _paper_right() -> str:
    stops = (318, 0), (424, 1), (478, 1), (538, 1)
    mills = [
        ("North Creek", "2.4", "1.85", "1,240"),
        ("Saltings", "11.0", "0.90", "2,615"),
        ("Old Quay", "0.8", "2.10", "470"),
        ("Ferry Point", "5.6", "1.45", "2,180"),
    ]
    table = [text(428, 138, "Table 1: Ponds and the flour from one tide.", 9, "Serif", align=0.5)]
    table += [rule(316, y, 540, y) for y in (146, 162, 216)]
    table.append(row(157, ("Mill", "Area (ha)", "Depth (m)", "Flour (kg)"), stops, 9, "SerifBold"))
    table += [row(174 + 12 * index, mill, stops, 9, "Serif") for index, mill in enumerate(mills)]

    column = Column(x=316, width=224, y=241)
    column.paragraph(
        "reach the sill of the gates. That left a lit~tle over six hun~dred tides for each mill."
    )
    column.heading("3  Results")
    column.paragraph(
        """Table 1 gives the mean yield of a spring tide. The widest pond ground the most, but for each
        hectare it ground the least, be~cause its level fell be~low the top of the wheel within the first
        hour. Three losses ac~count for nearly all of the dif~fer~ence be~tween the mills:"""
    )
    column.y += 4
    column.item("•", "wa~ter that leaks back through the gates be~fore the wheel is started;")
    column.item("•", "drag on a wheel that stands in the ebb;")
    column.item("•", "silt, which takes a fin~ger of depth from the pond in each win~ter.")
    column.heading("4  Conclusion")
    column.paragraph(
        """A builder with a fixed sum to spend should dig the pond deeper be~fore mak~ing it wider, and
        should mend the gates be~fore do~ing ei~ther. The ledgers sug~gest that the millers knew this well:
        dredg~ing is the one ex~pense that they never put off."""
    )
    column.paragraph(
        """Whether the same holds for mills that work on both the flood and the ebb is a ques~tion for
        an~other year.""",
        indent=12,
    )
    return "".join(table + column.operators)


STATEMENT = [
    ("Revenue",),
    ("  Passenger fares", "48,210", "44,975", "7.2"),
    ("  Freight", "12,034", "13,420", "(10.3)"),
    ("  Moorings and other", "986", "712", "38.5"),
    ("Total revenue", "61,230", "59,107", "3.6"),
    ("Operating expenses",),
    ("  Wages and benefits", "24,518", "23,002", "6.6"),
    ("  Fuel", "11,847", "14,390", "(17.7)"),
    ("  Repairs", "6,205", "4,118", "50.7"),
    ("  Depreciation", "7,940", "7,655", "3.7"),
    ("  Storm damage", "1,312", "—", ""),
    ("Total operating expenses", "51,822", "49,165", "5.4"),
    ("Operating income", "9,408", "9,942", "(5.4)"),
    ("Interest, net", "(1,126)", "(1,304)", "(13.7)"),
    ("Income tax", "(1,739)", "(1,814)", "(4.1)"),
    ("Net income", "6,543", "6,824", "(4.1)"),
]


def financial() -> bytes:
    """An income statement: a spanning header, indents, shading, currency signs and hanging brackets."""
    parts = [
        text(306, 80, "Sample Ferry Company", 14, "SansBold", align=0.5),
        text(306, 98, "Statement of Income", 11, "SansBold", align=0.5),
        text(306, 112, "(in thousands; all figures are made up)", 9, align=0.5),
        text(395, 144, "Year ended 31 December", 9, "SansBold", align=0.5),
        rule(330, 148, 460, 148),
        row(160, ("2025", "2024", "Change %"), ((385, 1), (457, 1), (537, 1)), 9, "SansBold"),
        rule(72, 165, 540, 165),
    ]
    for index, (label, *figures) in enumerate(STATEMENT):
        y = 178 + 15 * index
        is_total = label.startswith(("Total", "Net"))
        font = "SansBold" if is_total or not figures else "Sans"
        if index % 2:
            parts.append(shade(72, y - 11, 540, y + 4, grey=0.93))
        parts.append(text(86 if label.startswith(" ") else 74, y, label.strip(), 9, font))
        for x, figure in zip((385, 457, 537), figures, strict=False):
            parts.append(text(x + 3 * figure.endswith(")"), y, figure, 9, font, align=1))
        if label.strip() in ("Passenger fares", "Net income"):
            parts += [text(x, y, "$", 9, font) for x in (335, 407)]
        if is_total:
            parts += [rule(x, y - 11, x + 55, y - 11) for x in (333, 405)]
    note = Column(x=72, width=468, y=440, size=9, leading=11, justified=False)
    note.paragraph(
        """Storm damage is the cost of rebuilding the north slipway, less what the insurers paid. Fuel was
        cheaper in 2025 because the two oldest boats were laid up for the winter, which also explains the
        fall in freight."""
    )
    return document(["".join(parts + note.operators)], fonts=BODY_FONT)


def invoice() -> bytes:
    """Addresses side by side, a ruled table with a wrapped and an empty cell, and totals under it."""
    parts = [
        text(72, 84, "Sample Chandlery", 16, "SansBold"),
        text(540, 84, "INVOICE", 16, "SansBold", align=1),
    ]
    details = ("Invoice no.", "2025-0147"), ("Date", "3 March 2025"), ("Due", "2 April 2025")
    for index, line in enumerate(("1 Example Quay", "Sampleton", "accounts@example.com")):
        parts.append(text(72, 104 + 13 * index, line))
        parts.append(row(104 + 13 * index, details[index], ((400, 0), (540, 1)), 10, "Sans"))
    addresses = [
        ("Bill to", "Deliver to"),
        ("Sample Ferry Company", "Sample Ferry Company, Workshop"),
        ("12 Example Street", "North Slipway"),
        ("Sampleton", "Sampleton"),
    ]
    for index, pair in enumerate(addresses):
        parts.append(row(170 + 13 * index, pair, ((72, 0), (306, 0)), 10, "Sans" if index else "SansBold"))
    parts.append(_invoice_items())
    totals = ("Subtotal", "1,634.30"), ("Tax at 20%", "326.86"), ("Total due", "€1,961.16")
    for index, pair in enumerate(totals):
        font = "SansBold" if pair is totals[-1] else "Sans"
        parts.append(row(400 + 15 * index, pair, ((465, 1), (535, 1)), 10, font))
    parts.append(
        text(72, 480, "Please pay within 30 days, and quote the invoice number with your payment.", 9)
    )
    return document(["".join(parts)])


def _invoice_items() -> str:
    stops = (77, 0), (137, 0), (395, 1), (465, 1), (535, 1)
    items = [
        [("Code", "Description", "Qty", "Unit price", "Amount")],
        [("RP-220", "Mooring rope, 24 mm, by the metre", "120", "6.45", "774.00")],
        [
            ("SH-016", "Galvanised bow shackle with a screw pin,", "36", "8.20", "295.20"),
            ("", "tested to two tonnes", "", "", ""),
        ],
        [("PT-905", "Antifouling paint, 5 litres", "4", "129.90", "519.60")],
        [("LM-003", "Masthead lamp bulb", "10", "2.05", "20.50")],
        [("", "Delivery", "1", "25.00", "25.00")],
    ]
    top = y = 240
    parts = [shade(72, top, 540, top + 20), rule(72, top, 540, top)]
    for index, lines in enumerate(items):
        for cells in lines:
            parts.append(row(y + 14, cells, stops, 10, "Sans" if index else "SansBold"))
            y += 12
        y += 8
        parts.append(rule(72, y, 540, y))
    return "".join(parts + [rule(x, top, x, y) for x in (72, 132, 360, 400, 470, 540)])


def handbook() -> bytes:
    """Six pages with alternating heads and a printer's mark, a list, code, footnotes and a long table."""
    bodies = [_handbook_opening(), _handbook_gates(), *map(_handbook_log, range(3)), _handbook_closing()]
    pages = []
    for number, body in enumerate(bodies, start=1):
        if number == 1:
            head = text(306, 740, "1", 9, align=0.5)
        elif number % 2:
            head = text(90, 50, "Working the Lock", 9) + text(522, 50, str(number), 9, align=1)
        else:
            head = text(90, 50, str(number), 9) + text(522, 50, "The Lock Keeper’s Handbook", 9, align=1)
        mark = text(30, 780, f"Proof 3   sheet {number:03}   handbook.pdf", 6, "Mono")
        pages.append(head + (rule(90, 56, 522, 56) if number > 1 else "") + body + mark)
    return document(pages, fonts=BODY_FONT)


def _handbook_column(y: float = 84) -> Column:
    return Column(x=90, width=432, y=y, size=11, leading=14, justified=False)


def _footnote(words: str) -> str:
    note = Column(x=90, width=432, y=708, size=9, justified=False)
    note.paragraph(words)
    return rule(90, 696, 200, 696) + "".join(note.operators)


def _handbook_opening() -> str:
    column = _handbook_column(y=160)
    column.heading("Before the first boat", 13)
    column.paragraph(
        """Walk both sides of the cham~ber be~fore you un~lock the pad~dles. Branches come down in the
        night, and one that is caught be~tween the gates will keep them from seal~ing. A well-kept lock
        loses less than an inch of wa~ter in an hour.^1"""
    )
    column.y += 8
    column.paragraph("Then work through these steps in or~der:")
    column.y += 4
    column.item("1.", "Read the gauge above the top gates, and write the level in the log.")
    column.item(
        "2.",
        """Grease the racks. A dry rack can be heard from the far end of the tow~path, and it wears out in a
        sin~gle sea~son.""",
    )
    column.item("3.", "Hang out the board that gives the day’s hours.")
    title = text(306, 120, "The Lock Keeper’s Handbook", 22, "SerifBold", align=0.5)
    return title + "".join(column.operators) + _footnote("^1Measure this with both sets of paddles closed.")


def _handbook_gates() -> str:
    column = _handbook_column()
    column.heading("Filling the chamber", 13)
    column.paragraph(
        """Raise the ground pad~dles first, and only half way. A boat that lies close to the top gates is
        drawn for~ward by the in~com~ing wa~ter, and the cabin of even the most well-kept boat will not
        stand be~ing pressed un~der a beam.^2"""
    )
    column.y += 8
    column.paragraph("The pump that re~turns wa~ter to the sum~mit fol~lows this rule:")
    column.y += 6
    column.code(
        "while level < target:\n    if gates.closed:\n        pump.run(minutes=10)\n    level = gauge.read()"
    )
    column.y += 6
    column.paragraph("The next three pages show a log as it should be kept.")
    return "".join(column.operators) + _footnote("^2Measure this with the boat at rest.")


def _handbook_log(sheet: int) -> str:
    stops = (90, 0), (170, 0), (300, 0), (440, 1), (522, 1)
    boats = "Heron", "Marsh Harrier", "Kingfisher", "Teal", "Little Grebe", "Moorhen", "Sandpiper"
    parts = [row(84, ("Time", "Boat", "Direction", "Length (m)", "Toll"), stops, 10, "SerifBold")]
    for line in range(8):
        entry = 8 * sheet + line
        hour, minute = divmod(7 * 60 + 25 * entry, 60)
        length = 6.5 + entry * 37 % 150 / 10
        direction = "down" if entry % 3 else "up"
        cells = f"{hour:02}:{minute:02}", boats[entry % 7], direction, f"{length:.1f}", f"{length * 0.8:.2f}"
        parts.append(row(102 + 14 * line, cells, stops, 10, "Serif"))
    return rule(90, 89, 522, 89) + "".join(parts)


def _handbook_closing() -> str:
    column = _handbook_column()
    column.heading("After the last boat", 13)
    column.paragraph(
        """Leave the cham~ber empty and the bot~tom gates open, so that the walls can drain. Lock the
        pad~dles, take in the board, and add up the day’s tolls while there is still light to read them
        by."""
    )
    return "".join(column.operators)


def accounts() -> bytes:
    """Three tables with captions, of which one goes on overleaf, and a rota too tight to be found."""
    berths = [
        ("Quay", "Berths", "Let (%)"),
        ("North", "42", "95.2"),
        ("South", "18", "–"),
        ("Pool", "7", "71.4"),
    ]
    costs = [("Work", "2025", "2024"), ("Dredging", "12,400", "9,150"), ("Lights", "(320)", "1,075")]
    header, boats = ("Boat", "Berth", "Dues"), ("Heron", "Teal", "Little Grebe", "Moorhen", "Sandpiper")
    dues = [(boats[n % 5], f"{3 * n + 1:03}", f"${850 + 73.25 * n:,.2f}") for n in range(30)]
    first = [
        text(72, 80, "Harbour Accounts", 16, "SansBold"),
        text(72, 110, "Prepared by", 9, "SansBold") + text(72, 123, "The harbour office", 10),
        text(330, 110, "Reference: HA-2025-17", 10),
        _accounts_table(165, "Table 1. Berths", berths),
        _accounts_table(280, "Table 2. Upkeep", costs),
        _accounts_table(380, "Table 3. Dues", [header, *dues[:21]]),
    ]
    rota = ("Mon 06:00 14:00", "Tue 07:30 15:30", "Sat 09:00 12:00")
    second = [_accounts_table(60, "", [header, *dues[21:]]), text(72, 270, "Office hours", 11, "SansBold")]
    second += [text(72, 290 + 14 * n, line, 10, "Mono") for n, line in enumerate(rota)]
    return document(["".join(first), "".join(second)])


def _accounts_table(y: float, caption: str, rows: list[tuple[str, str, str]]) -> str:
    stops = (72, 0), (300, 1), (420, 1)
    parts = [text(72, y, caption, 10, "SansBold")] if caption else []
    parts += [row(y + 20 + 15 * n, own, stops, 10, "Sans" if n else "SansBold") for n, own in enumerate(rows)]
    return "".join(parts + [rule(72, y + down, 420, y + down) for down in (8, 24, 10 + 15 * len(rows))])


GOLDENS = {maker.__name__: maker for maker in (paper, financial, invoice, handbook, accounts)}

if __name__ == "__main__":
    for name, maker in GOLDENS.items():
        (HERE / f"{name}.pdf").write_bytes(maker())
