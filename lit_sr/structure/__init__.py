"""Structure discovery: the NestyNet tree, its optimizer, and the tests for separability."""
