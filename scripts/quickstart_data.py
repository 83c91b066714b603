"""Write the demo's table, from a made-up law whose sums and products are nested four deep.

python scripts/quickstart_data.py > configs/quickstart.csv
"""

import sys

import numpy as np

ROWS = 1000

columns = np.random.default_rng(0).uniform(0.5, 2.5, (5, ROWS)).round(3)
gain, time, angle, dose, load = columns
ripple = np.exp(-1.3 * time) * (2 + np.sin(3 * angle))
signal = gain * np.sqrt(ripple + np.log(1 + 0.7 * dose) + load**2 / (load + 2))
header, formats = "gain,time,angle,dose,load,signal", 5 * ["%g"] + ["%.17g"]
np.savetxt(sys.stdout, np.vstack([columns, signal]).T, formats, ",", header=header, comments="")
