"""The service, its client and the command line."""
