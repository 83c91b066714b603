"""From the search's formulas to the answer: chosen, written for people, and assessed."""
