"""Files: HDF5, memory maps, the cache and first-run downloads."""
