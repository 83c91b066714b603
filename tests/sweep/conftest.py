import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def flags(random):
    """For quick runs on a noisy table."""
    a, b = random.uniform(1, 3, (2, 150))
    y = a * np.sin(b) + random.normal(0, 0.01, 150)
    pd.DataFrame({"a": a, "b": b, "y": y}).to_csv("lab.csv", index=False)
    return ["--data.path=lab.csv", "--max_seconds=null", "--max_evaluations=2500"]
