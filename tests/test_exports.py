import ctypes
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import sympy as sp
import torch

from lit_sr import InputError, Law
from lit_sr.result import Equation, Result

# Names that mean something else in Python, numpy, sympy or C, and one that tries to end a comment.
NAMES = ("e", "lambda", "numpy", "X", 'a"\n#error */ \\', "pi")
FORMULAS = [
    "1.5*e**(3/2)*exp(-lambda_/numpy) - 2/X**2 + 1/3",
    "sign(e - 1.5)*abs(e - 1.5)**0.37 + asin(pi_/pi)*tanh(a_error) - -X",
    "log(e - 1.5)",
    "6.62607015e-34",
]
X = np.random.default_rng(0).uniform(1, 2, (40, len(NAMES)))


def result_of(formula):
    best = Equation(formula, 4, 0.0, 1.0)
    return Result("finished", NAMES, '"""y', best, "exact", (best,), None, 9, 0.1)


@pytest.mark.parametrize("formula", FORMULAS)
def test_the_python_module_equals_predict(formula):
    result, module = result_of(formula), {}
    exec(result.python(), module)
    np.testing.assert_allclose(module["predict"](X), result.predict(X), rtol=1e-14)
    assert (tuple(module["COLUMNS"]), module["TARGET"]) == (NAMES, result.target)


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
@pytest.mark.parametrize("formula", FORMULAS)
def test_the_c_function_equals_predict(formula):
    result, library = result_of(formula), Path("law.so").resolve()
    Path("law.c").write_text(result.c())
    flags = ["-std=c99", "-pedantic", "-Wall", "-Werror", "-shared", "-fPIC"]
    subprocess.run(["cc", *flags, "law.c", "-o", library, "-lm"], check=True)
    predict = ctypes.CDLL(library).predict
    predict.restype = ctypes.c_double
    values = [predict(row.ctypes.data_as(ctypes.c_void_p)) for row in X]
    np.testing.assert_allclose(values, result.predict(X), rtol=1e-13)


@pytest.mark.parametrize("formula", FORMULAS)
def test_the_torch_module_equals_predict(formula):
    result = result_of(formula)
    values = Law(result)(torch.from_numpy(X)).detach()
    np.testing.assert_allclose(values, result.predict(X), rtol=1e-13)


def test_the_torch_modules_gradients_are_sympys():
    result, row = result_of(FORMULAS[0]), torch.tensor(X[0], requires_grad=True)
    (law := Law(result))(row).backward()
    point = dict(zip(map(sp.Symbol, NAMES), X[0], strict=True))
    np.testing.assert_allclose(row.grad, [float(result.sympy().diff(x).subs(point)) for x in point])
    assert law.constants.grad.item() == pytest.approx(X[0, 0] ** 1.5 * np.exp(-X[0, 1] / X[0, 2]))


@pytest.mark.parametrize("language", ["python", "c"])
def test_an_edited_result_carries_no_code_into_an_export(language):
    with pytest.raises(InputError):
        getattr(result_of("system('ls')"), language)()
