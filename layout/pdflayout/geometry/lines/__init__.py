"""From glyphs to printed lines: directions -> baselines -> overprint -> words -> phrases -> rows."""
