import json

import pytest

from polyseme_app.evaluation.senseval import for_training, read_senseval
from polyseme_app.evaluation.sets import calibration_error
from samples import BANKS, MONEY, SHORE
from servers import run


def senseval(instances):
    body = "".join(
        f'<instance id="{name}" docsrc="x">\n'
        + "".join(f'<answer instance="{name}" senseid="{label}"/>\n' for label in labels)
        + f"<context>\n{text.replace('bank ', '<head>bank</head>', 1)}\n</context>\n</instance>\n"
        for name, text, labels in instances
    )
    return f'<lexelt item="bank.n">{body}</lexelt>'.encode("latin-1")


def test_senseval_as_published(tmp_path):
    text = '[p] &bquo;A café &amp; a bank <sat id="s">or</sat> <head>bank</head> &odd; R & D < 5&equo;'
    (tmp_path / "x.xml").write_bytes(senseval([("a", text, ["P", "one"]), ("b", "A bank .", ["P"])]))
    (instance,) = for_training(read_senseval(tmp_path / "x.xml"))
    assert instance == {
        "id": "a",
        "text": '"A café & a bank or bank R & D < 5"',
        "start": 12,
        "end": 16,
        "lemma": "bank",
        "pos": "NOUN",
        "labels": ["one"],
    }


def test_lexical_sample_over_http(server, tmp_path):
    (tmp_path / "train.xml").write_bytes(senseval((i["id"], i["text"], [i["label"]]) for i in BANKS[1:]))
    tests = [MONEY[1], MONEY[2], SHORE[0], SHORE[1]]
    (tmp_path / "test.xml").write_bytes(senseval((f"t{n}", text, []) for n, text in enumerate(tests)))
    (tmp_path / "test.key").write_text("bank t0 money\nbank t1 P money\nbank t2 shore\nbank t3 U\n")
    ours, baseline = map(
        json.loads, run("evaluate", tmp_path, "--url", server.url, "--json").stdout.splitlines()
    )
    assert (ours["accuracy"], ours["coverage"], baseline["accuracy"]) == (75, 100, 25)


def test_clustering_beside_its_baselines(tmp_path):
    (tmp_path / "set.jsonl").write_text("\n".join(map(json.dumps, BANKS)))
    ours, one, _ = map(json.loads, run("evaluate", tmp_path / "set.jsonl", "--json").stdout.splitlines())
    # One cluster holds 120 pairs, 56 of them rightly.
    assert (ours["ari"], one["ari"], one["paired_f"]) == (100, 0, round(100 * 2 * 56 / (120 + 56), 1))


def test_calibration_error_worked_by_hand():
    assert calibration_error([0.95, 0.95, 0.55, 0.55], [True, False, True, True]) == pytest.approx(0.45)
