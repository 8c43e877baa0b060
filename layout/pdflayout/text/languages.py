"""The words that depend on a document's language, in one table.

A document does not say reliably what language it is in, so every page is read with all of them. Entries are
in lower case, and an underscore stands for a space.
"""

from typing import NamedTuple


class Language(NamedTuple):
    table: str  # what a table's caption starts with
    figure: str  # and a figure's
    other_caption: str  # and that of a listing or a box
    note: str  # what a note under either starts with
    continued: str  # what a caption says on a later page
    total: str  # what the label of a sum starts with
    page: str  # before a page's number
    of: str  # between that and the number of pages
    conjunctions: str  # may follow a hyphen that waits for a later word: "pre- and post-war"
    connectives: str  # other words with which no label or sentence ends
    abbreviations: str  # their full stop ends no sentence
    ordinal_endings: str = ""  # which may be printed raised
    record: str = ""  # a business paper that is known by its number
    person: str = ""  # the label before the name of the person whom a page is about
    scale: str = ""  # says that a page's figures are in thousands or millions


LANGUAGES = {
    "English": Language(
        "table tab exhibit",
        "figure fig chart plate scheme",
        "algorithm listing box",
        "source sources note notes abbreviation abbreviations see_notes",
        "continued cont contd cont'd cont’d concluded",
        "total totals subtotal sub-total",
        "page p",
        "of",
        "and or to and/or",
        "of for the in by with from on at per an than without",
        "e.g i.e cf vs fig figs eq eqs dr mr mrs prof pp al",
        "st nd rd th",
        record="invoice receipt order quotation quote",
        person="patient employee client customer student insured name",
        scale="in_thousands in_millions in_billions '000 ’000",
    ),
    "German": Language(
        "tabelle tab",
        "abbildung abb bild grafik",
        "algorithmus kasten",
        "quelle quellen anmerkung anmerkungen hinweis",
        "fortsetzung fortgesetzt forts",
        "summe gesamt insgesamt zwischensumme gesamtbetrag gesamtsumme",
        "seite s",
        "von",
        "und oder bzw. sowie",
        "der die das des dem den für mit von zur zum im aus",
        "z.b d.h bzw vgl ggf abb nr",
        record="rechnung quittung bestellung auftrag angebot",
        person="patient patientin mitarbeiter mitarbeiterin kunde name",
        scale="in_tausend in_teur in_tsd. in_mio. in_millionen",
    ),
    "French": Language(
        "tableau",
        "figure graphique",
        "algorithme encadré",
        "source sources note remarque lecture",
        "suite",
        "total totaux sous-total",
        "page",
        "sur de",
        "et ou",
        "de du des la le les à au aux pour par dans sur",
        "p.ex mme",
        "er re ère ème eme nde",
        record="facture reçu commande devis",
        person="patient salarié client nom",
        scale="en_milliers en_millions",
    ),
    "Spanish": Language(
        "tabla cuadro",
        "figura gráfico gráfica",
        "algoritmo recuadro",
        "fuente fuentes nota notas",
        "continuación continúa",
        "total totales subtotal suma",
        "página pág",
        "de",
        "y o",
        "de del la el los las en por para con",
        "p.ej sr sra pág",
        record="factura recibo pedido",
        person="paciente empleado nombre",
        scale="en_miles en_millones",
    ),
    "Italian": Language(
        "tabella tavola",
        "figura grafico",
        "algoritmo riquadro",
        "fonte fonti nota note",
        "segue continua",
        "totale totali",
        "pagina pag",
        "di",
        "e o",
        "di del della dei delle il la per con",
        "sig dott pag",
        record="fattura ricevuta ordine",
    ),
    "Portuguese": Language(
        "tabela quadro",
        "figura gráfico",
        "algoritmo",
        "fonte fontes nota notas",
        "continuação continua conclusão",
        "total totais subtotal",
        "página pág",
        "de",
        "e ou",
        "de do da dos das em para por com",
        "sr sra pág",
        record="fatura recibo pedido",
    ),
    "Dutch": Language(
        "tabel",
        "figuur afbeelding grafiek",
        "algoritme kader",
        "bron bronnen noot opmerking",
        "vervolg",
        "totaal subtotaal",
        "pagina blad",
        "van",
        "en of",
        "van de het een voor met",
        "bijv o.a d.w.z",
        "de ste",
        record="factuur bestelling offerte",
    ),
    "Swedish": Language(
        "tabell",
        "figur diagram",
        "algoritm",
        "källa källor anm anmärkning",
        "fortsättning forts",
        "summa totalt",
        "sida sid",
        "av",
        "och eller",
        "av för med till på",
        "t.ex bl.a",
        record="faktura kvitto",
    ),
    "Polish": Language(
        "tabela tablica",
        "rysunek rys wykres",
        "algorytm",
        "źródło źródła uwaga uwagi",
        "cd c.d dalszy",
        "razem ogółem suma",
        "strona str",
        "z",
        "i lub oraz",
        "na do dla od",
        "np tj m.in rys",
        record="faktura zamówienie",
    ),
    "Russian": Language(
        "таблица таблицы табл",
        "рисунок рис",
        "алгоритм листинг",
        "источник источники примечание примечания",
        "продолжение окончание",
        "итого всего",
        "страница стр",
        "из",
        "и или",
        "в на с по для от из",
        "т.е т.к см рис табл",
        record="счёт счет заказ",
    ),
    "Chinese": Language(
        "表",
        "图 圖",
        "算法",
        "来源 资料来源 數據來源 数据来源 資料來源 注 註",
        "续 续表 續 續表",
        "合计 总计 小计 合計 總計 小計",
        "第 页 頁",
        "共",
        "和 或",
        "的 及",
        "",
        person="姓名 患者",
        scale="千元 万元 萬元",
    ),
    "Japanese": Language(
        "表",
        "図",
        "アルゴリズム",
        "出典 出所 資料 注",
        "続き つづき",
        "合計 小計 総計",
        "ページ 頁",
        "",
        "と または",
        "の",
        "",
        person="氏名 患者",
        scale="千円 百万円",
    ),
}


def _of_all(field: str) -> frozenset[str]:
    words = (word for language in LANGUAGES.values() for word in getattr(language, field).split())
    return frozenset(word.replace("_", " ") for word in words)


TABLE_WORDS = _of_all("table")
FIGURE_WORDS = _of_all("figure")
OTHER_CAPTION_WORDS = _of_all("other_caption")
NOTE_WORDS = _of_all("note")
CONTINUED_WORDS = _of_all("continued")
TOTAL_WORDS = _of_all("total")
PAGE_WORDS = _of_all("page")
OF_WORDS = _of_all("of")
CONJUNCTIONS = _of_all("conjunctions")
CONNECTIVES = CONJUNCTIONS | _of_all("connectives")
ABBREVIATIONS = _of_all("abbreviations")
ORDINAL_ENDINGS = _of_all("ordinal_endings")
RECORD_WORDS = _of_all("record")
PERSON_WORDS = _of_all("person")
SCALE_WORDS = _of_all("scale")


# Particles and verb endings, which stand at the end of a word and are none by themselves.
KOREAN_ENDINGS = frozenset(
    "은 는 을 를 의 에 가 로 과 와 도 고 며 다 요 서 게 에서 으로 에게 에는 부터 까지 "  # noqa: SIM905
    "니다 습니다 입니다 합니다 었다 았다 였다".split()
)
