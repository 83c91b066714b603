"""Solve for a part of the law outright, as a linear relation among many terms.

Edits follow the error downhill, and on clean data that often leads to a close approximation. A
relation needs no path: it holds or it does not.
"""
