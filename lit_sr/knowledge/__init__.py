"""Using what the user knows: a fixed form, that there are outliers, and where zero kelvin is."""
