"""A target in its context, as a vector in the space of senses."""
