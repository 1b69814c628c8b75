"""WordNet 3.0: its database, hierarchy and glosses, and the senses that a word in a text could have."""
