"""Where a worker starts. The listener imports this, and is spared the compiled kernels that answering needs."""

import socket


def run_worker(connection: socket.socket) -> None:
    from polyseme_app.workers.answering import work

    work(connection)
