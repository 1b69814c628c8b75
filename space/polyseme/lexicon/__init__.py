"""What a corpus says of words (McCarthy 2011): thesaurus, sense rankings, domains, preferences and idioms."""
