"""The calling rules for Python tools, free of any browser or engine."""
