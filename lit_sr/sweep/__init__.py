"""Seeds and grids of settings, and what their runs agree on."""
