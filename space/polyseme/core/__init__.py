"""Arrays, compiled kernels and value types, which every other folder uses."""
