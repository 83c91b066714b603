# A made-up law that the quick search misses, so that both stages run, with default settings.
# `lit-sr fit --help` lists every setting. A flag overrides the file.
data:
  path: configs/quickstart.csv  # Relative to the folder that you run from.
  target: signal
max_seconds: 30
seed: 0
