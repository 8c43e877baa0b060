"""The measures of typesetting that several modules go by. Those of one module stand in it."""

# How closely places agree. All lengths are in ems.
ROUNDING = 0.03  # any deliberate shift is more, and edges rarely come this close by chance
FLUSH = 0.1  # edges that are meant to agree, as the ends of justified lines are, do so within this
TOUCHING = 0.2  # texts that are no further apart, or overlap by no more, only touch
OVERHANG = 0.15  # by which text may pass a rule, or a rule the text that it underlines
SAME_MARGIN = 0.25  # optical margins push punctuation out by up to this
SAME_INDENT = 0.35  # optical margins and OCR shift a line's start by less, and real indents by more
LEVEL = 0.3  # two lines are level when their baselines are this close, as those of one row are
SAME_ROW = 0.45  # cells in different fonts differ by less; a cell centred beside two lines, by more

# Along a line.
KERNING = 0.07  # changes a gap by less than this
NARROWEST_SPACE = 0.11  # kerns stay under this, and the tightest justified spaces do not
SPACE_WIDTH = 0.25  # in most text fonts
WIDEST_SPACE = 0.4  # of any proportional font, unless it is stretched
WORD_SPACE = 0.5  # up to here a gap is a space whatever its surroundings
LOOSE_SPACE = 0.95  # and up to here unless it lines up with others; a quad is not
UNSPACED_GAP = 0.55  # justified Chinese and Japanese spread their characters up to half an em
JUSTIFIED_SPACE = 3.0  # the most that justification stretches the spaces of a narrow column
MAX_STRETCH = 8.0  # or of a line that has only two or three words
SENTENCE_STRETCH = 4.2  # times the other spaces of its line, for the one after a full stop
LETTER_WIDTH = 0.5  # of a digit, and of an average letter with its share of spaces
WIDTH_ROUNDING = 0.003  # by which widths of glyphs differ that are meant to be one
WORD_ROOM = 1.0  # at the end of a full line: for a space, and for a margin that was not filled greedily
MIN_GUTTER = 0.6  # narrower white strips are rivers in the text
MARKER_TAB = 4.0  # the widest tab after a bullet or an item's number: half an inch in small type
MAX_INDENT = 3.5  # a line that starts further in is placed, not indented
PROSE_WIDTH = 7.5  # the narrowest newspaper columns are wider; a label or a part of a formula is not

# From a baseline. Fonts' own figures are too often wrong to decide anything.
ASCENT = 0.75
DESCENT = 0.2
MIDDLE = 0.3  # of a small letter; it decides which side of a rule or a clip a line is on
MAX_RAISE = 0.62  # of a superscript, in its host's ems; the line above is at least 1 away

# Between baselines.
STAGGERED = 0.85  # closer lines that are not level are not one under the other, but out of step
WRAP_STEP = 1.55  # the most between the lines of a wrapped cell or of a block of short lines
MAX_LEADING = 2.5  # double spacing; any larger step is a gap, however regular
BLANK_LINE = 3.0  # the most between two lines that belong together: a heading and its text, two entries
NEARBY = 3.4  # two lines up or down

# Drawings.
MIN_PICTURE = 3.0  # each way; smaller images and boxes are bullets, icons and cells
JOIN_GAP = 0.3  # dashes, and borders or shading drawn cell by cell, leave gaps up to this

# Shares and ratios of the sizes of type.
SIZE_STEP = 0.06  # the share by which the lines of one paragraph differ; one point in ten must tell
OCR_SIZE_STEP = 0.25  # the same for recognised text, whose sizes wander
OTHER_SIZE = 1.08  # type that differs by less is of one size
SMALLER = 0.92  # scripts, small capitals and small print are at most this
TITLE_SIZE = 1.3  # times the text's size: a title, and no label or heading of some rows

# Counts.
SENTENCE_WORDS = 7  # on a line of running text; a heading among rows, or a statement of code, has fewer
HEADING_LINES = 3  # at most, of a heading in a table or a paragraph, or of the subtitles over a table
MAX_CELL_LINES = 12  # of a wrapped cell, as a rule
LINES_AMID_TABLE = 6  # of other text between two of its parts: a footer and a note, a head and a title
MIN_ALPHABET = 5  # glyphs; fewer say nothing of whether a font's widths or shapes are those of letters
EM_SAMPLE = 8  # glyphs, from which a font's own em can be told
