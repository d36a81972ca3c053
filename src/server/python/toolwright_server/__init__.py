"""The runner of an exported Python server. It is the same for every set of tools."""
