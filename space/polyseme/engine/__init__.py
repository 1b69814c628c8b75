"""A request in, an answer out. This is the only code that knows the request types."""
