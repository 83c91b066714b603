"""Write the demo's table: the potential at (x, y) of a charge q at (x0, -y0).

python scripts/quickstart_data.py > configs/quickstart.csv
"""

import sys

import numpy as np

ROWS = 1000

random = np.random.default_rng(0)
columns = random.uniform(0.5, 3, (5, ROWS)).round(3)
q, x, x0, y, y0 = columns
potential = q / (4 * np.pi * np.sqrt((x - x0) ** 2 + (y + y0) ** 2))
header = "q,x,x0,y,y0,potential"
np.savetxt(
    sys.stdout,
    np.vstack([columns, potential]).T,
    5 * ["%g"] + ["%.15g"],
    ",",
    header=header,
    comments="",
)
