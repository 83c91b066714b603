"""Many runs at once, on this machine's workers or on a Ray cluster."""
