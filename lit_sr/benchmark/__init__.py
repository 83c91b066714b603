"""Problem suites and their judges. Nothing in the solver imports this."""
