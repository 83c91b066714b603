import runpy
from pathlib import Path


def test_both_modules_train_under_a_users_trainer(capsys):
    runpy.run_path(str(Path(__file__).parent.parent / "examples" / "own_trainer.py"))
    out = capsys.readouterr().out
    assert "dy/dx0 at (2, 2): 3.64" in out  # 4 sin(2)
    assert "y = x0**2*sin(x1)" in out
