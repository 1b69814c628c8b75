"""One run of `polyseme build`: what its options ask for, checked before any long work begins."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from polyseme.building import corpus, shards
from polyseme.building.build import Build, BuildOptions
from polyseme.building.work_folder import Machinery, is_work_file, workshop
from polyseme.errors import InputError
from polyseme.lexicon import relations
from polyseme.lexicon.domains import Domains, domain_folders, domain_path
from polyseme.store.atomic import require_absent
from polyseme.store.folders import BUNDLED
from polyseme.store.space import COMPACT_FILE, MATRIX_FILE, Space

BUNDLED_NAME = "bundled"


@dataclass(frozen=True, kw_only=True)
class Order:
    """With `domain`, `folder` is a space that exists, or None for the bundled one. `force` may replace files."""

    folder: Path | None
    domain: str | None = None
    base: str | None = None
    language: str | None = None
    sort_domains: bool = False
    compress: bool = False
    force: bool = False


def run_build(
    paths: Sequence[Path],
    order: Order,
    options: BuildOptions,
    pipeline: shards.Pipeline,
    machinery: Machinery,
    home: Path,
) -> list[str]:
    """A line for each thing written."""
    if order.folder is None and order.domain is None:
        raise InputError("invalid_option", "Give -o with the folder to write the space to.")
    if sum(map(bool, (order.domain, order.base, order.sort_domains))) > 1:
        raise InputError("invalid_option", "Give only one of --domain, --base and --sort-domains.")
    folder = order.folder or BUNDLED
    domains = domain_folders(folder, home)[-1]
    path = None if order.domain is None else domain_path(domains, order.domain)
    source = BUNDLED if order.base == BUNDLED_NAME or order.sort_domains else Path(order.base or folder)
    existing = Space(source, pipeline.cache) if path or order.base or order.sort_domains else None
    outputs = [path] if path else [folder / name for name in (MATRIX_FILE, COMPACT_FILE, relations.FILE)]
    if existing and not path:
        inherited = Domains(existing, source, home, pipeline.cache)
        outputs += [domains / f"{name}.h5" for name in inherited.names()]
    protected = [] if order.force else outputs
    require_absent(*protected)
    pipeline = replace(pipeline, language=existing.language) if existing else pipeline
    parser = pipeline.load()
    options = replace(options, parse=options.parse and not order.base)
    if existing and existing.language != parser.language:
        detail = f"The space is for the language {existing.language}, and the parser for {parser.language}."
        raise InputError("language_mismatch", f"{detail} Give a parser of the space's language.")
    if order.language not in (None, parser.language):
        detail = (
            f"--language is {order.language}, but the {'space' if existing else 'parser'} is for {parser.language}."
        )
        raise InputError("language_mismatch", f"{detail} Leave out --language.")
    if options.parse and not parser.has_dependencies:
        detail = f"There is no parser for the language {parser.language}. Name one with --parser, or give --no-parse."
        raise InputError("no_dependencies", detail)

    ours = (folder.resolve(), domains.resolve())
    files = [
        file
        for file in corpus.corpus_files(paths)
        if not (file.suffix == ".h5" and file.parent.resolve() in ours) and not is_work_file(file)
    ]
    with workshop(machinery, path.with_name(f".work-{path.stem}") if path else folder / ".work") as tasks:
        # Another build may have written them while this one waited.
        require_absent(*protected)
        build = Build(tasks, files, pipeline, options, order.compress)
        if path:
            return [build.domain(path)]
        if existing and order.base:
            return [build.extension(folder, existing, source)]
        written = [build.space(folder)]
        if existing:
            written += build.sorted_domains(domains, inherited.detector())
        return written
