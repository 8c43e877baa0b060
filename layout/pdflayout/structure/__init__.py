"""From a page's regions to blocks with roles, in reading order; and all that looks across pages.

analysis     the values of all stages for one page, which is what a writer gets
blocks       side_by_side -> text_lines -> line_joins (with line_features) -> paragraphs -> order
             -> units -> roles -> continuations -> blocks
outline      the verdicts on roles, from candidates, role_features and typography
levels       the level of each heading, from headings and level_features
neighbours   what other pages say: running_heads, the outline's sample, the spelling of words
passages     a block's text, and page_breaks, which joins it over pages
tables       the text of cells, table_captions and table_doubts; and table_joins, over pages
"""
