"""Importing this loads a worker's engine: an import is all that a fork server can be asked to do."""

import gc
import json
import os
import signal
from importlib import import_module

from polyseme.core.garbage import collect_seldom
from polyseme.errors import PolysemeError
from polyseme_app.spacy_import import import_spacy_lightly
from polyseme_app.workers.processes import SETUP


def _load() -> object:
    setup = json.loads(os.environ[SETUP])
    import_spacy_lightly(setup["locations"]["parser"])
    from polyseme.engine.engine import Engine
    from polyseme.engine.resources import Resources
    from polyseme.schema.limits import Limits
    from polyseme_app.json_columns import load_kernel

    try:
        engine = Engine(Resources(**setup["locations"], limits=Limits(**setup["limits"])), is_public=setup["is_public"])
        if setup["warm_up"]:
            engine.warm_up()
            import_module("polyseme_app.workers.answering")
            load_kernel()
    except PolysemeError as error:
        return error
    return engine


# Ctrl-C ends a long first download without a traceback.
signal.signal(signal.SIGINT, signal.SIG_DFL)
collect_seldom()
ENGINE = _load()
# The collector would write to every object that it searched, and so copy what the workers share.
gc.collect()
gc.freeze()
# A signal to the whole group must not cut short the current job. A worker ends when its parent does.
signal.signal(signal.SIGINT, signal.SIG_IGN)
signal.signal(signal.SIGTERM, signal.SIG_IGN)
