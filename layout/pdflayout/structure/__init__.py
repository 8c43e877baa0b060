"""From a page's regions to blocks with roles, in reading order; and all that looks across pages.

analysis    the values of all stages for one page, which is what a writer gets
blocks      text_lines -> spacing -> paragraphs -> roles -> continuations -> order -> blocks
neighbours  running_heads, and the spelling of words, from nearby pages
tables      the text of cells, and tables that run over pages
"""
