"""The scale on which evidence is weighed.

A choice between two readings of a page is the sum of what speaks for one and against it, so it does not
depend on the order in which the signs are looked at. A weight is about the logarithm of the odds that the
sign gives. There are only four, so that no weight can be tuned to one document.
"""

WEAK = 1.0  # more often so than not
FAIR = 2.0  # usually so
STRONG = 4.0  # seldom otherwise
CERTAIN = 8.0  # only several strong signs together outweigh it


# The shares of some things that have to agree, for a claim about them all.
MOSTLY, MOST, ALMOST_ALL = 0.6, 0.8, 0.9
# The shares that may be exceptions, and from which a thing is common.
FEW, MANY = 0.25, 1 / 3
# Two edges, rows or numbers often agree by chance, and this many seldom do.
BEYOND_CHANCE = 3
