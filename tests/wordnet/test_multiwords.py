from polyseme.store.folders import cache_folder
from polyseme.wordnet.database import WordNet
from polyseme.wordnet.multiwords import Multiwords


def test_entries_are_found_whether_loaded_at_once_or_as_texts_need_them(parser):
    wordnet = WordNet(cache_folder())
    gradual, whole = Multiwords(wordnet), Multiwords(wordnet)
    whole.load()
    expected = {
        "She gave it up.": "give up",
        "Two grand juries met.": "grand jury",
        "His mother-in-law came.": "mother-in-law",
        "It was Achilles' heel, or a bird's nest fern.": "bird's nest fern",
    }
    for text, lemma in expected.items():
        parse = parser.parse(parser.tokenize([text]))
        matches = list(gradual.matches(parse))
        assert lemma in [wordnet.headword(match.entry).lemma for match in matches]
        assert matches == list(whole.matches(parse))
