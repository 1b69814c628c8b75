"""Starting and stopping the service."""

import asyncio
import signal
import socket
import sys

import uvicorn

from polyseme.errors import UnavailableError
from polyseme_app.service.pool import Pool
from polyseme_app.service.protocol import NoUpgradeProtocol
from polyseme_app.service.routes import create_app
from polyseme_app.settings import Settings


def serve(settings: Settings) -> None:
    """Run until stopped. No request is answered before the workers are ready."""
    pool = Pool(settings)
    # Paths can hold users' words, so uvicorn's access log is off.
    config = uvicorn.Config(
        create_app(settings, pool),
        log_level="warning",
        access_log=False,
        lifespan="off",
        http=NoUpgradeProtocol,
        ws="none",
        proxy_headers=False,
        server_header=False,
    )

    async def run(listener: socket.socket) -> None:
        async with pool.running():
            server = uvicorn.Server(config)
            # uvicorn raises the signal again when it is done, which must not stop the workers being cleared away.
            for stop in (signal.SIGINT, signal.SIGTERM):
                signal.signal(stop, server.handle_exit)
            listener.listen(config.backlog)
            host = f"[{settings.host}]" if ":" in settings.host else settings.host
            address = f"http://{host}:{listener.getsockname()[1]}"
            print(f"Polyseme is ready at {address} (workers: {pool.size})", file=sys.stderr, flush=True)
            await server.serve([listener])

    with (
        _bind(settings.host, settings.port) as listener,
        asyncio.Runner(loop_factory=config.get_loop_factory()) as runner,
    ):
        runner.run(run(listener))


def _bind(host: str, port: int) -> socket.socket:
    """Bind before the workers load, so that a busy port is reported at once."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, proto=socket.IPPROTO_TCP)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except OSError as error:
        listener.close()
        detail = f"Cannot listen on {host}:{port}: {error.strerror}. Choose another --host or --port."
        raise UnavailableError("cannot_listen", detail) from None
    return listener
