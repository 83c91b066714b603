"""Formulas, and the compiled scorer that fits their constants. Nothing here imports torch."""
