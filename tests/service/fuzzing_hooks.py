"""Schemathesis's hooks. A random request is nearly always refused, so most are mended here until they make sense.

Random text, ids, labels and options stay. The text gains a sentence with the target, and names become ones that exist.
"""

import base64
import csv
import io
import json
import os
import random
from pathlib import Path

import httpx
import schemathesis

from polyseme.schema.instances import InstanceFields
from polyseme.schema.operations import OPERATIONS

MODEL, DICTIONARY = (OPERATIONS[call].example_argument for call in ("train", "put_dictionary"))
TALLY = "statuses.txt"

_LEFT_ALONE = 0.1
_USES = [
    ("Reeds grew on the ", "bank", " of the river."),
    ("Two ", "banks", " raised their rates."),
    ("", "Bank", " robbers fled."),
    ("Click it with the ", "mouse", "."),
    ("She is a ", "bright", " student."),
    ("They ", "gave up", " at last."),
    ("Shares of ", "Apple", " fell."),
    ("He ", "drinks", " his coffee black."),
]
_NOUNS, _VERBS = ["bank", "Coffee", "ties", "mouse", "match"], ["drink", "play", "ate", "open"]
_PHRASES = {"phrasal_verb": "give up", "verb_object": "take place", "compound": "swimming pool"}
_TARGET = ("text", "tokens", "word", "words", "occurrence", "start", "end", "index")
_NAMES = {(call.method, call.path): name for name, call in OPERATIONS.items()}
_LABELLED = ("train", "add_instances", "evaluate")


@schemathesis.hook
def map_case(context, case):
    call = _call(case)
    chance = random.Random(
        ascii([case.body if isinstance(case.body, dict) else None, case.path_parameters, case.query])
    )
    if call and os.environ["FUZZ_MODE"] == "positive" and chance.random() > _LEFT_ALONE:
        if parameter := OPERATIONS[call].parameter:
            case.path_parameters = {parameter: _argument(call, chance)}
        if isinstance(case.body, dict):
            case.body = _mended(call, _with_known_names(case.body, chance), chance)
        elif case.query:
            case.query = _with_known_names(case.query, chance)
    return case


@schemathesis.hook
def before_call(context, case, kwargs):
    """There must be something to delete."""
    if case.method.upper() == "DELETE" and case.path_parameters.get("name", "") in ("spare-model", "spare-dictionary"):
        stores = OPERATIONS["train" if _call(case) == "delete_model" else "put_dictionary"]
        httpx.put(os.environ["FUZZ_URL"] + case.formatted_path, json=stores.example_fields, timeout=300)


@schemathesis.hook
def after_call(context, case, response):
    code = json.loads(response.content).get("code") if "problem" in str(response.headers.get("content-type")) else ""
    with Path(TALLY).open("a") as tally:
        print(_call(case), response.status_code, code, file=tally)


def _call(case):
    return _NAMES.get((case.method.upper(), case.operation.path))


def _argument(call, chance):
    if call in ("train", "delete_model", "put_dictionary", "delete_dictionary"):
        return "spare-dictionary" if "dictionary" in call else "spare-model"
    if OPERATIONS[call].parameter != "name":
        return chance.choice(_VERBS if call == "preferences" else _NOUNS)
    if call == "evaluate":
        return chance.choice([MODEL, DICTIONARY, "wordnet"])
    return DICTIONARY if call == "dictionary" else MODEL


def _with_known_names(fields, chance):
    known = {
        "model": ["wordnet", "ranking", MODEL, DICTIONARY],
        "domain": ["sport", "finance"],
        "dictionary": ["wordnet", DICTIONARY],
        "relation": ["object", "subject", "prep_with"],
        "encoder": ["fast"],
    }
    if "verb" in fields or fields.get("model") in ("distributional", "tree_cut", "resnik", "wordnet_types"):
        del known["model"]
    return fields | {name: chance.choice(values) for name, values in known.items() if fields.get(name) is not None}


def _mended(call, body, chance):
    match call:
        case "similarity":
            pairs = body.get("pairs") or [{"a": "", "b": {}}]
            return body | {"pairs": [{side: _side(pair[side], chance) for side in "ab"} for pair in pairs]}
        case "compositionality":
            phrases = [_PHRASES.get(body.get("kind")) or chance.choice([*_PHRASES.values()]) for _ in body["phrases"]]
            return body | {"phrases": phrases}
        case "put_dictionary":
            return body | {"senses": [_sense(sense, at, chance) for at, sense in enumerate(body["senses"])]}
        case "read_file" | "write_file":
            return _file(body, chance)
        case "domain":
            return {"text": f"{body['text']} {''.join(chance.choice(_USES))}"}
    options = {name: value for name, value in body.items() if name not in {*InstanceFields.model_fields, "instances"}}
    given = body.get("instances") or [{name: body[name] for name in InstanceFields.model_fields if name in body}]
    instances = [_instance(fields, chance, is_single=call in (*_LABELLED, "cluster")) for fields in given]
    if call in _LABELLED or options.get("k") == "labels":
        instances = [{"label": chance.choice("ab")} | fields for fields in instances]
        instances = [fields | {"label": fields["label"] or "a"} for fields in instances]
    if isinstance(options.get("k"), int):
        options["k"] = 1 + options["k"] % len(instances)
    if clues := options.get("clues"):
        options["clues"] = clues | ({} if clues.get("filter") in ("maxzero", "discsubs") else {"top": None})
    if options.get("representation") == "compact":
        options = {name: value for name, value in options.items() if name not in ("clues", "composition")}
    if call in ("train", "add_instances", "evaluate") or body.get("instances"):
        return options | {"instances": instances}
    return options | instances[0]


def _instance(fields, chance, *, is_single):
    """Its random text stands before or after the sentence, or inside it."""
    fields = {"text": fields} if isinstance(fields, str) else fields
    noise = fields.get("text") or " ".join(fields.get("tokens") or [])
    before, word, after = chance.choice(_USES)
    before, after = chance.choice(
        [(f"{noise}. {before}", after), (before, f"{after} {noise}"), (f"{before}{noise} ", after)]
    )
    text, tokens = before + word + after, [*before.split(), word, *after.split()]
    targets = [
        {"text": text, "word": word},
        {"text": text, "word": word.lower(), "occurrence": 1},
        {"text": text, "start": len(before), "end": len(before + word)},
        {"tokens": tokens, "index": len(before.split())},
    ]
    kept = {
        name: value
        for name, value in fields.items()
        if name in InstanceFields.model_fields.keys() - {*_TARGET, "labels"}
    }
    if not is_single and chance.random() < 0.3:
        return {
            "text": text,
            "id": kept.get("id"),
            "words": chance.choice([None, [word, *(fields.get("words") or [])]]),
        }
    return kept | chance.choice(targets)


def _side(side, chance):
    return chance.choice(_NOUNS) if isinstance(side, str) else _instance(side, chance, is_single=True)


def _sense(sense, at, chance):
    before, word, after = chance.choice(_USES)
    examples = [f"{before}{word}{after} {example}" for example in sense.get("examples", [])]
    definition = f"{sense.get('definition', '')[:9_000]} a kind of {word}"
    return sense | {
        "lemma": word,
        "label": f"new {at}",
        "definition": definition,
        "examples": examples,
        "hypernym": None,
    }


def _file(body, chance):
    """The random names of the request become the cells of a table."""
    cells = [value for value in body.values() if isinstance(value, str)]
    rows = [{"text": f"{''.join(chance.choice(_USES))} {cell}", "note": cell} for cell in cells]
    table = csv.DictWriter(text := io.StringIO(), ["text", "note"], delimiter=chance.choice(",;\t"))
    table.writeheader()
    table.writerows(rows)
    name, content = chance.choice([("a.csv", text.getvalue()), ("a.jsonl", "\n".join(map(json.dumps, rows)))])
    mended = {"name": name, "content": base64.b64encode(content.encode(errors="replace")).decode()}
    if columns := body.get("columns"):
        mended["columns"] = {
            heading: [*values, *[None] * len(rows)][: len(rows)] for heading, values in columns.items()
        }
    return mended | {"word": body.get("word")}
