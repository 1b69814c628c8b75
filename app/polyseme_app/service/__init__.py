"""The HTTP service: one process that listens, and workers that answer."""
