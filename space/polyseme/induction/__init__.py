"""Word sense induction: grouping a word's uses into senses, with no labels."""
