"""Bullets, ticks and boxes that are drawn or stamped, as characters."""
