"""What is known of words: WordNet, thesaurus, sense rankings, domains, preferences and idioms."""
