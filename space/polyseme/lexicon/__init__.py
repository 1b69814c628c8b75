"""What is known of words: WordNet."""
