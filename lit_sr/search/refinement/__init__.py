"""Improve the best formulas by small edits, whose constants start where they already are."""
