import gc

from polyseme.core.garbage import collecting_seldom


def test_the_users_threshold_comes_back_though_calls_overlap():
    before = gc.get_threshold()
    first, second = collecting_seldom(), collecting_seldom()
    first.__enter__()
    second.__enter__()
    assert gc.get_threshold() > before
    first.__exit__(None, None, None)
    second.__exit__(None, None, None)
    assert gc.get_threshold() == before
