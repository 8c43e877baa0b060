"""The measures of typesetting that several stages go by. Those of one stage stand in its own module."""

# In ems.
FLUSH = 0.1  # edges that are meant to agree, as the ends of justified lines are, do so within this
SAME_MARGIN = 0.25  # optical margins push punctuation out by up to this
TOUCHING = 0.2  # texts that are no further apart, or overlap by no more, only touch
LEVEL = 0.3  # two lines are level when their baselines are this close, as those of one row are
STAGGERED = 0.85  # closer lines that are not level are not one under the other, but out of step
MAX_LEADING = 2.5  # double spacing; any larger step is a gap, however regular

# Ratios of sizes.
OTHER_SIZE = 1.08  # type that differs by less is of one size
TITLE_SIZE = 1.3  # times the text's size: a title, and no label or heading of some rows
