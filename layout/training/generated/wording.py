"""Random words and values, shaped like those of real documents."""

from collections.abc import Callable, Mapping
from random import Random
from string import capwords
from typing import TypeVar

T = TypeVar("T")
NOUNS = """account allowance asset battery benefit board bracket building cable capital charge claim clinic
contract cost council cover credit current depreciation deposit district duty energy equipment estate expense
fee filter freight fuel fund grant harbour income insurance interest inventory item labour lease level
liability licence load loan machinery maintenance margin material member meter motor network office output
payment pension permit plant power premium pressure property provision pump range rate region rent repair
reserve revenue road salary sample school sensor service share signal stock storage supply survey tax
temperature timber trade training transfer travel unit valve vehicle voltage wage water weight"""
ADJECTIVES = """accrued active annual average basic central common deferred direct domestic early external
final fixed foreign general gross heavy internal local long-term lower main maximum minimum monthly net new
non-current normal operating other private public regional rural shared small special standard upper urban"""
LINKS = "of|of the|and|for|in|on|to|from|with|by|under the|at|or|before|per"
VERBS = "is|are|was|includes|covers|must have|may exceed|shows|depends on|replaces|reduces|has|follows"
SYLLABLES = "al ber ca den do el fa gor hen is ja kel lo mar nes or pé quin ra sto tal un ver wick zu ing ö"
MONTHS = "January February March April May June July August September October November December"
CASES: dict[Callable[[str], str], float] = {str: 6, capwords: 3, str.upper: 1.5, str.lower: 0.8}
UNITS = "kg|V|mA|%|°C|mm|kWh|h|pcs|m²|ms|µF|mg/l|days"


class Chooser(Random):
    """The source of all of a page's choices. A page keeps to one language and one way to write figures."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.english = self.chance(0.75)
        self.marks = ",." if self.english else self.choice([".,", " ,", "'.", ",."])
        self.currency = self.choice("$$$£€") if self.chance(0.8) else self.one_of("R$|US$|HK$|Rp|CHF|kr")
        self.nouns, self.adjectives = NOUNS.split(), ADJECTIVES.split()
        self.links, self.verbs = LINKS.split("|"), VERBS.split("|")
        if not self.english:
            self.nouns, self.adjectives, self.verbs = (
                [self.name().lower() for _ in range(40)] for _ in "nav"
            )
            self.links = self.sample(SYLLABLES.split(), 8)

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def pick(self, weights: Mapping[T, float]) -> T:
        return self.choices(list(weights), list(weights.values()))[0]

    def between(self, weights: dict[tuple[float, float], float]) -> float:
        """A number from one of some ranges."""
        return self.uniform(*self.pick(weights))

    def one_of(self, texts: str) -> str:
        return self.choice(texts.split("|"))

    def term(self, texts: str) -> str:
        """One of some usual English terms, or other words."""
        return self.one_of(texts) if self.english and self.chance(0.8) else self.phrase(1, 2)

    def name(self) -> str:
        return "".join(self.choices(SYLLABLES.split(), k=self.randint(2, 3))).capitalize()

    def person(self) -> str:
        return f"{self.name()} {self.name()}"

    def phrase(self, least: int, most: int) -> str:
        """About so many words, such as `Net cost of timber`."""
        count, words = self.randint(least, most), [self.choice(self.nouns)]
        while len(words) < count:
            if count - len(words) > 1 and self.chance(0.6):
                words += [*self.choice(self.links).split(), self.choice(self.nouns)]
            else:
                words.insert(-1, self.choice(self.adjectives if self.chance(0.7) else self.nouns))
        return " ".join(words).capitalize()

    def sentence(self) -> str:
        aside = f" ({self.randint(2, 2030)})" if self.chance(0.1) else "," * self.chance(0.2)
        return f"{self.phrase(2, 7)}{aside} {self.choice(self.verbs)} {self.phrase(2, 9).lower()}."

    def prose(self, least: int, most: int) -> str:
        return " ".join(self.sentence() for _ in range(self.randint(least, most)))

    def figure(self, digits: int, decimals: int = 0) -> str:
        return self.written(10 ** self.uniform(max(digits - 2.5, -0.2), digits), decimals)

    def written(self, value: float, decimals: int) -> str:
        return f"{value:,.{decimals}f}".translate(str.maketrans(",.", self.marks))

    def amounts(self) -> Callable[[], str]:
        """A maker of figures that look alike."""
        digits, decimals = self.randint(2, 7), self.choice([0, 0, 1, 2, 2])
        minus, negative = self.one_of("({})|({})|-{}|–{}"), self.choice([0, 0, 0.1, 0.3])
        nil, missing = self.one_of("–|—|-|0|n/a"), self.choice([0, 0, 0.1, 0.25])
        return lambda: (
            nil
            if self.chance(missing)
            else (minus if self.chance(negative) else "{}").format(self.figure(digits, decimals))
        )

    def values(self, kind: str) -> Callable[[], str]:
        """A maker of one column's texts."""
        form, year, digits = self.random(), self.randint(1995, 2030), self.randint(1, 4)
        has_one_unit = self.chance(0.7)

        def fixed(forms: str) -> str:
            return forms.split("|")[int(form * (forms.count("|") + 1))]

        def date() -> str:
            forms = (
                "{0:02}/{1:02}/{2}|{2}-{1:02}-{0:02}|{0:02} {3:.3}|{3:.3} {0}, {2}|{0}.{1}.{2}|{0} {3} {2}"
            )
            month = self.randint(1, 12)
            return fixed(forms).format(self.randint(1, 28), month, year, MONTHS.split()[month - 1])

        def unit() -> str:
            return fixed(UNITS) if has_one_unit else self.one_of(UNITS)

        def code() -> str:
            forms = "{0:.2}-{1}|{1}|{0:.1}{2}|{0:.3}|{1} {2}0 {2}7|{0:.2}{1}/{2}|{0:.2} {2} 0{2:.1} 18"
            return fixed(forms).format(
                self.name().upper(), self.randint(1000, 9999), str(self.randint(10, 99))
            )

        makers: dict[str, Callable[[], str]] = {
            "word": self.name if form < 0.5 else lambda: self.phrase(1, 1),
            "person": lambda: self.person().upper() if form < 0.3 else self.person(),
            "label": lambda: self.phrase(1, 4),
            "long label": lambda: self.phrase(1, 4) if self.chance(0.6) else self.phrase(5, 13),
            "prose": lambda: self.prose(1, 2) if form < 0.6 else self.phrase(3, 14),
            "date": date,
            "code": code,
            "time": lambda: fixed("{:02}:{:02}|{:02}{:02}").format(self.randint(5, 23), self.randint(0, 59)),
            "count": lambda: self.figure(digits),
            "money": lambda: fixed("{0}|{0}|{0}|{1}{0}|{1} {0}|{0} €|{0} EUR").format(
                self.figure(digits + 1, 2), self.currency
            ),
            "share": lambda: self.figure(2, digits % 3) + fixed("%|%| %|"),
            "measure": lambda: fixed("{0} {1}|{0} {1}|{0}{1}|±{0}{1}|–{0} to +{0} {1}").format(
                self.figure(digits, 1), unit()
            ),
            "decimal": lambda: self.figure(digits, self.randint(1, 3)),
            "estimate": lambda: fixed("{} ± {}|{} ({})|{}–{}|{} to {}").format(
                self.figure(2, 1), self.figure(1, 1)
            ),
            "unit": lambda: self.one_of(UNITS),
            "mark": lambda: self.one_of(fixed("Yes|X|•|+") + "|" + fixed("No||–|-")),
        }
        return self.amounts() if kind == "amount" else makers[kind]
