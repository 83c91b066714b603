"""`python -m lit_sr.fit` is `lit-sr fit`."""

from lit_sr.cli import run

if __name__ == "__main__":
    run("fit")
