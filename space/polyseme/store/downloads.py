"""Fetching one file, with a progress bar and a checksum."""

import hashlib
from pathlib import Path


class DownloadError(Exception):
    """A source did not give the expected file."""


def conda_forge(package: str) -> str:
    """The address of a package file on conda-forge."""
    from rattler import Channel

    return f"{Channel('conda-forge').base_url}{package}"


def download(url: str, destination: Path, *, sha256: str, title: str) -> None:
    import httpx

    from polyseme.core.network import http_client
    from polyseme.core.progress import progress_bars

    digest, timeout = hashlib.sha256(), httpx.Timeout(120, connect=5)
    try:
        client = http_client(httpx.Client, httpx.URL(url).host, timeout=timeout, follow_redirects=True)
        with client, client.stream("GET", url) as response:
            response.raise_for_status()
            size = int(response.headers.get("content-length", 0)) or None
            with destination.open("wb") as file, progress_bars() as bars:
                bar = bars.add_task(f"Downloading {title}", total=size)
                for block in response.iter_bytes(1 << 18):
                    file.write(block)
                    digest.update(block)
                    bars.advance(bar, len(block))
    except httpx.HTTPStatusError as error:
        raise DownloadError(f"{error.request.url.host} answered {error.response.status_code}") from error
    except httpx.HTTPError as error:
        raise DownloadError(f"{httpx.URL(url).host}: {error or type(error).__name__}") from error
    if digest.hexdigest() != sha256:
        raise DownloadError(f"{httpx.URL(url).host} sent a file with the wrong checksum")
