"""A picture of a clustering."""

import io
from collections.abc import Callable

from polyseme.errors import InputError, UnavailableError
from polyseme.schema.results import Clustering
from polyseme_app.cli.destinations import Destination

_FORMATS = (".png", ".svg", ".pdf")
_MARKERS = "os^Dv<>PX*"
_KEYWORDS_SHOWN = 4


def plotter(destination: Destination) -> Callable[[str, Clustering], None]:
    """A function that draws a clustering. The suffix and Matplotlib are checked now, before the slow clustering."""
    path = destination.path
    if path.suffix.lower() not in _FORMATS:
        raise InputError("invalid_option", f"--plot is {path}. Name a file that ends in {', '.join(_FORMATS)}.")
    try:
        from matplotlib import rc_context
        from matplotlib.figure import Figure
    except ImportError:
        detail = "--plot needs Matplotlib. Install it with `pip install matplotlib`, or Polyseme's plot extra."
        raise UnavailableError("missing_matplotlib", detail) from None

    def draw(word: str, answer: Clustering) -> None:
        # A dollar sign in a user's word is no formula.
        with rc_context({"text.parse_math": False}):
            figure = Figure(figsize=(8, 6), layout="constrained")
            axes = figure.subplots()
            for cluster in answer.clusters:
                points = [
                    point
                    for point, label in zip(answer.points, answer.labels, strict=True)
                    if point and label == cluster.id
                ]
                title = f"{cluster.id}: {', '.join(cluster.keywords[:_KEYWORDS_SHOWN])} ({cluster.size})"
                across, up = zip(*points, strict=True)
                axes.scatter(across, up, s=22, alpha=0.7, marker=_MARKERS[cluster.id % len(_MARKERS)], label=title)
            axes.set(title=f"Uses of “{word}”", xticks=[], yticks=[])
            figure.legend(loc="outside lower center", frameon=False)
            figure.savefig(picture := io.BytesIO(), format=path.suffix[1:].lower(), dpi=150)
        destination.write(picture.getvalue())

    return draw
