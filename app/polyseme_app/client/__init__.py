"""Polyseme over HTTP, with the methods, results and errors of the library."""

from polyseme_app.client.clients import AsyncClient, Client

__all__ = ["AsyncClient", "Client"]
