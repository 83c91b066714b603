"""`python -m lit_sr.fit` is `lit-sr fit`."""

import sys

from lit_sr.cli import main

if __name__ == "__main__":
    sys.exit(main(["fit", *sys.argv[1:]]))
