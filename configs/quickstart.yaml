# The potential of a point charge, in units where the permittivity is 1. Its law has splits nested
# three deep. `lit-sr fit --help` lists every setting. A flag overrides the file.
data:
  path: configs/quickstart.csv  # Relative to the folder that you run from.
  target: potential
max_seconds: 20
seed: 0
