"""Typeset a document with Typst and with WeasyPrint, which draw and break their tables differently."""

import json
from html import escape

from documents import Cell, Document, Heading, Table

_TYPST_RULES = {
    "grid": "stroke: 0.5pt",
    "rows": "stroke: (x: none, y: 0.4pt)",
    "stripes": "stroke: none, fill: (_, y) => if calc.even(y) { luma(232) }",
}
_CSS = """
table { border-collapse: collapse; width: 100%; font-size: 8.5pt; margin: 0.4em 0; }
table { text-align: left; hyphens: manual }
figure { margin: 1.4em 0; break-inside: avoid } figure p { text-indent: 0; margin: 0; font-size: 8.5pt }
h1 { font-size: 19pt; text-align: left } h2 { font-size: 13pt } h3 { font-size: 10pt }
h2, h3 { break-after: avoid }
.grid td, .grid th { border: 0.5pt solid } .rows td, .rows th { border-bottom: 0.4pt solid }
.three { border-top: 0.8pt solid; border-bottom: 0.8pt solid } .three thead { border-bottom: 0.4pt solid }
.stripes tbody tr:nth-child(even), .stripes thead { background: #e8e8e8 }
"""


def with_typst(document: Document) -> bytes:
    import typst

    paragraphs = "first-line-indent: 1.2em, spacing: 0.65em" if document.indented else "spacing: 1.3em"
    source = [
        f'#set page(paper: "a4", columns: {document.columns}, numbering: "1")',
        f"#set text(font: {_quoted(document.font)}, size: 10pt)",
        f"#set par(justify: {json.dumps(document.justified)}, {paragraphs})",
        "#set heading(bookmarked: false)",
        f'#place(top, scope: "parent", float: true, text(19pt, weight: "bold", {_quoted(document.title)}))',
    ]
    for part in document.parts:
        if isinstance(part, Table):
            source.append(_typst_table(part, floats=document.columns > 1))
        elif isinstance(part, Heading):
            source.append(f"#heading(level: {part.level}, {_quoted(part.text)})")
        else:
            source.append(f"#{_quoted(part)}")
    return typst.compile("\n\n".join(source).encode())


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _typst_table(table: Table, floats: bool) -> str:
    def rows(own: list[list[Cell]], bold: bool) -> str:
        return "".join(
            f"table.cell(colspan: {cell.columns}, rowspan: {cell.rows}, pad(left: {int(cell.indented)}em, "
            f"text(weight: {700 if bold or cell.bold else 400}, {_quoted(cell.text)}))), "
            for row in own
            for cell in row
        )

    level = table.level.replace("middle", "horizon")
    rule = "table.hline(stroke: 0.6pt), " * (table.ruling == "three")
    body = (
        f"table(columns: ({''.join(f'{weight}fr, ' for weight in table.weights)}), "
        f"align: ({''.join(f'{align} + {level}, ' for align in table.aligns)}), "
        f"inset: (x: 0.5em, y: {table.padding + 0.25}em), {_TYPST_RULES.get(table.ruling, 'stroke: none')}, "
        f"{rule}{rows(table.header, True)}{rule}{rows(table.body, False)}{rule})"
    )
    whole = (
        "block(breakable: false, above: 1.6em, below: 1.6em, { set text(8.5pt); set align(left); "
        f"set par(justify: false, first-line-indent: 0em); "
        f"{_quoted(table.caption)}; {body}; {_quoted(table.note)} }})"
    )
    return f'#place(top, scope: "parent", float: true, {whole})' if floats else f"#{whole}"


def with_weasyprint(document: Document) -> bytes:
    from weasyprint import HTML

    page = "@page { size: A4; margin: 2.4cm; @bottom-center { content: counter(page); font-size: 9pt } }"
    body = (
        f"body {{ font: 10pt/1.25 '{document.font}' }} h1, h2, h3 {{ bookmark-level: none }}"
        f"p {{ {'margin: 0; text-indent: 1.2em' if document.indented else 'margin: 0 0 0.7em'}; "
        f"{'text-align: justify; hyphens: auto' * document.justified} }}"
    )
    parts = [f"<h1>{escape(document.title)}</h1>"]
    for part in document.parts:
        if isinstance(part, Table):
            parts.append(_html_table(part))
        elif isinstance(part, Heading):
            parts.append(f"<h{part.level + 1}>{escape(part.text)}</h{part.level + 1}>")
        else:
            parts.append(f"<p>{escape(part)}</p>")
    return HTML(string=f'<html lang="en"><style>{page}{body}{_CSS}</style>{"".join(parts)}').write_pdf()


def _html_table(table: Table) -> str:
    def row_of(row: list[Cell], tag: str) -> str:
        aligns = table.aligns[len(table.aligns) - sum(cell.columns for cell in row) :]
        own = (
            f'<{tag} colspan={cell.columns} rowspan={cell.rows} style="vertical-align: {table.level}; '
            f"padding: {table.padding}em 0.5em {table.padding}em {0.5 + cell.indented}em; "
            f'text-align: {align}; {"font-weight: bold" * cell.bold}">{escape(cell.text)}</{tag}>'
            for cell, align in zip(row, aligns, strict=False)
        )
        return f"<tr>{''.join(own)}</tr>"

    widths = "".join(f'<col style="width: {100 * weight / sum(table.weights)}%">' for weight in table.weights)
    head, body = (
        "".join(row_of(row, tag) for row in rows) for rows, tag in ((table.header, "th"), (table.body, "td"))
    )
    return (
        f'<figure><p>{escape(table.caption)}</p><table class="{table.ruling}">{widths}'
        f"<thead>{head}</thead><tbody>{body}</tbody></table><p>{escape(table.note)}</p></figure>"
    )


ENGINES = {"Typst": with_typst, "WeasyPrint": with_weasyprint}
