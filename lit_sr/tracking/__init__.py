"""Watching a run: callbacks, live progress, the run folder, and what is printed."""
