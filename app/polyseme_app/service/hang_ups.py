"""Noticing that a caller has gone."""

import asyncio
from collections.abc import Awaitable

from starlette.types import Receive

from polyseme_app.workers.frames import HUNG_UP, Frame

# Watching takes a task, which a request that is answered sooner than this is spared.
_UNWATCHED_SECONDS = 0.05


async def unless_hung_up(receive: Receive, answer: Awaitable[Frame]) -> Frame:
    """Await the answer to a request whose body has been read, and cancel it if the connection closes."""
    loop = asyncio.get_running_loop()
    watcher: asyncio.TimerHandle | asyncio.Task[None]

    async def watch() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        deadline.reschedule(loop.time())

    def start_watching() -> None:
        nonlocal watcher
        watcher = loop.create_task(watch())

    watcher = loop.call_later(_UNWATCHED_SECONDS, start_watching)
    try:
        async with asyncio.timeout(None) as deadline:
            return await answer
    except TimeoutError:
        return HUNG_UP
    finally:
        watcher.cancel()
