"""Progress bars for long work, on standard error."""

from rich.console import Console
from rich.progress import Progress, TimeElapsedColumn


def progress_bars(disable: bool = False) -> Progress:
    return Progress(
        *Progress.get_default_columns(),
        TimeElapsedColumn(),
        console=Console(stderr=True),
        redirect_stdout=False,
        disable=disable,
    )
