"""Each language's words are known wherever they matter."""

import pytest

from pdflayout.text.captions import caption_kind, says_continued, starts_source_note
from pdflayout.text.languages import LANGUAGES
from pdflayout.text.numbers import page_number
from pdflayout.text.sentences import breaks_off
from sketch import Sketch

# A table's caption, a figure's, a note, a continued caption, a page's number and half a label.
SAMPLES = {
    "English": (
        "TABLE IV",
        "Fig. 2 A lock",
        "Source: the toll book",
        "Table 1 (cont'd)",
        "Page 7 of 9",
        "Cost of",
    ),
    "German": (
        "Tabelle 1.",
        "Abb. 2: Wehr",
        "Quelle: Amt",
        "Tab. 1 (Fortsetzung)",
        "Seite 7 von 9",
        "Kosten und",
    ),
    "French": (
        "Tableau 1 :",
        "Graphique 2",
        "Sources : mairie",
        "Tableau 1 (suite)",
        "page 7 sur 9",
        "Coût des",
    ),
    "Spanish": (
        "Cuadro 1.",
        "Gráfico 2",
        "Fuente: el libro",
        "Tabla 1 (continuación)",
        "Página 7 de 9",
        "Coste del",
    ),
    "Italian": (
        "Tabella 1.",
        "Grafico 2",
        "Fonte: il libro",
        "Tavola 1 (segue)",
        "Pag. 7 di 9",
        "Costo della",
    ),
    "Portuguese": (
        "Quadro 1 –",
        "Figura 2",
        "Fontes: o livro",
        "Tabela 1 (continuação)",
        "Pág. 7/9",
        "Custo das",
    ),
    "Dutch": ("Tabel 1:", "Figuur 2", "Bron: het boek", "Tabel 1 (vervolg)", "Pagina 7 van 9", "Kosten voor"),
    "Swedish": ("Tabell 1.", "Figur 2", "Källa: boken", "Tabell 1 (forts.)", "Sida 7 av 9", "Kostnad för"),
    "Polish": ("Tablica 1.", "Rys. 2", "Źródło: księga", "Tabela 1 (cd.)", "Strona 7 z 9", "Koszty oraz"),
    "Russian": (
        "Таблица 1",
        "Рис. 2. Шлюз",
        "Источник: книга",
        "Таблица 1 (продолжение)",
        "Стр. 7 из 9",
        "Цена для",
    ),
    "Chinese": ("表1 船闸", "图 2", "资料来源：账簿", "表1（续）", "第 7 页 共 9 页", "船闸 和"),
    "Japanese": ("表1 水門", "図2", "出典：帳簿", "表1（続き）", "7 ページ", "水門 の"),
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_is_understood(language):
    table, figure, note, continued, folio, half = SAMPLES[language]
    assert [caption_kind(text) for text in (table, figure, continued)] == ["table", "figure", "table"]
    assert starts_source_note(note) and not starts_source_note(figure)
    assert says_continued(continued) and not says_continued(table)
    assert page_number(folio) == 7
    assert breaks_off(half)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_caption_in_a_frame_is_no_row(language):
    rows = [["Grain", "Sacks"], ["Oats", "98"], ["Rye", "7"]]
    page = (
        Sketch().table([50, 180], 66, rows).grid([45, 170, 255], [56, 69, 82, 95]).grid([45, 255], [40, 95])
    )
    assert page.text(50, 52, SAMPLES[language][0]).grids() == [rows]
