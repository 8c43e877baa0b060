"""Addresses side by side, as an invoice has them. They line up as well as any table, and are none."""

from training.generated.canvas import BOLD, PLAIN, Canvas, Font
from training.generated.prose import lines_of
from training.generated.wording import Chooser

_LABELS = "Bill to;Ship to;Remit to|From;To;Copy to|Sold to;Deliver to;Paid by|Supplier;Customer;Site"


def addresses(rng: Chooser, font: Font, width: float) -> Canvas:
    """Two or three, often of one firm and with as many lines each."""
    count, leading, canvas = rng.pick({2: 5, 3: 1}), rng.uniform(1.15, 1.5), Canvas()
    labels, colon = rng.one_of(_LABELS).split(";"), ":" * rng.chance(0.4)
    is_labelled, face = rng.chance(0.85), rng.pick({BOLD: 3, PLAIN: 1})
    step, first = width / count * rng.uniform(0.7, 1.1), _address(rng)
    for place, label in enumerate(labels[:count]):
        lines = _address(rng) if place else first
        if rng.chance(0.6):
            shared = zip(first, [*lines, *first], strict=False)
            lines = [old if rng.chance(0.3) else new for old, new in shared]
        lines = [font.wrap(line, 0.9 * step)[0] for line in [rng.term(label) + colon] * is_labelled + lines]
        block = lines_of(lines, font, leading)
        block.runs[0] = block.runs[0]._replace(font=font.styled(face))
        canvas.place(block, place * step, 0)
    return canvas


def _address(rng: Chooser) -> list[str]:
    name, town, number = rng.name(), rng.name(), rng.randint(1, 400)
    firm = f"{rng.name()} {rng.phrase(1, 1).title()} {rng.one_of('Ltd|Inc.|GmbH|Company|& Sons')}"
    street = rng.one_of(
        f"{number} {name} Street|{number} {name} Road|{name}weg {number}|{name} House|PO Box {number}"
    )
    code = rng.randint(10000, 99999)
    return [
        *[rng.person()] * rng.chance(0.3),
        firm if rng.chance(0.8) else rng.person(),
        street,
        rng.one_of(f"{town}|{town}|{code} {town}|{town}, NY {code}|{town} AB{number % 9} 2CD"),
        *[rng.one_of(f"United Kingdom|Germany|Tel. 555 0{number}|{name.lower()}@example.org")]
        * rng.chance(0.35),
    ]
