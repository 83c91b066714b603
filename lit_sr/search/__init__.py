"""The search for formulas: the policy, its priors and losses, and choosing the answer."""
