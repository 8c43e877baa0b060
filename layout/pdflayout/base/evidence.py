"""How many things have to agree before a rule takes them as evidence."""

# The shares of some things that have to agree, for a claim about them all.
MOSTLY, MOST, ALMOST_ALL = 0.6, 0.8, 0.9
# The shares that may be exceptions, and from which a thing is common.
FEW, MANY = 0.25, 1 / 3
# Two edges, rows or numbers often agree by chance, and this many seldom do.
BEYOND_CHANCE = 3
