import re
import runpy
import shlex
import shutil
from pathlib import Path

from lit_sr.cli import main

ROOT = Path(__file__).parent.parent


def test_both_modules_train_under_a_users_trainer(capsys):
    runpy.run_path(str(ROOT / "examples" / "own_trainer.py"))
    out = capsys.readouterr().out
    assert "dy/dx0 at (2, 2): 3.64" in out  # 4 sin(2)
    assert "y = x0**2*sin(x1)" in out


def test_the_tutorial_prints_what_it_says(capsys):
    shutil.copytree(ROOT / "examples", "examples")
    blocks = re.findall(r"```(\w*)\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.S)
    assert len(blocks) == 10
    for language, text in blocks:
        if language == "sh":
            assert main(shlex.split(text)[1:]) == 0
            printed = "".join(capsys.readouterr())
        elif not language:
            assert [line for line in text.splitlines() if line not in printed] == []
