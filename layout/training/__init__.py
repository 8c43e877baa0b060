"""Fit the weights of `pdflayout.fitted`, and score labelled PDFs. This package is not in the wheel."""
