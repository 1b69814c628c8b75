"""Which hosts are this machine, and which are reached through the environment's proxy."""

import ipaddress
from collections.abc import Callable
from typing import Any, TypeVar

from polyseme.errors import InputError

HttpClient = TypeVar("HttpClient")

PROXY_VARIABLES = "HTTP_PROXY, HTTPS_PROXY or ALL_PROXY"

# A service on every interface announces one of these, and a call to it stays on this machine.
_EVERY_INTERFACE = ("0.0.0.0", "::")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def http_client(kind: Callable[..., HttpClient], host: str, **options: Any) -> HttpClient:
    """One of httpx's clients, for calls to `host`. To a proxy, loopback would mean the proxy's own machine."""
    # Here, since the service's listener needs only `is_loopback`.
    from urllib.request import proxy_bypass

    import httpx

    if not is_loopback(host) and host not in _EVERY_INTERFACE:
        try:
            return kind(**options)
        except (ImportError, ValueError, httpx.InvalidURL) as error:
            # httpx sets up every proxy at once, even if NO_PROXY exempts the host.
            if not proxy_bypass(host):
                raise _unusable_proxy(error, host) from None
    # The environment still names the certificates to trust.
    return kind(**options, trust_env=False, verify=httpx.create_ssl_context())


def _unusable_proxy(error: Exception, host: str) -> InputError:
    """It does not quote the proxy's address, which may hold a password."""
    fault = (
        "a SOCKS proxy, which needs a library. Run `pip install 'httpx[socks]'`"
        if isinstance(error, ImportError)
        else "a proxy that cannot be used. Give it as http://HOST:PORT or socks5://HOST:PORT"
    )
    return InputError("unusable_proxy", f"{PROXY_VARIABLES} names {fault}, or add {host} to NO_PROXY.")
