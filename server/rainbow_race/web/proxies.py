"""Who a request is from, as far as its headers can be believed."""

import re
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from urllib.parse import urlsplit

from websockets.datastructures import Headers

from ..config import Config

USUAL_PORTS = {"http": 80, "https": 443}


def address_of(peer: str, headers: Headers, config: Config) -> str:
    """The nearest address that is not a trusted proxy's. For IPv6, its /64, as one home has."""
    hops = [hop for line in headers.get_all("X-Forwarded-For") for hop in line.split(",")]
    address = _read_address(peer)
    while address is not None and hops and _is_trusted(address, config):
        forwarded = _read_address(hops.pop())
        if forwarded is None:
            break
        address = forwarded
    if isinstance(address, IPv6Address):
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address or peer)


def origin_is_allowed(peer: str, headers: Headers, config: Config) -> bool:
    """Whether a socket is opened by this server's own page, a listed site, or no page at all."""
    origins = headers.get_all("Origin")
    if not origins:
        return True
    if origins[0].lower() in (origin.lower().rstrip("/") for origin in config.origins):
        return True
    try:
        page = urlsplit(origins[0])
        asked = urlsplit("//" + _host_asked_for(peer, headers, config))
        usual = USUAL_PORTS.get(page.scheme)
        # A host with no port stands for the usual one. Any other on that machine is another site.
        same_port = (page.port or usual) == (asked.port or usual)
        return bool(usual and page.hostname) and page.hostname == asked.hostname and same_port
    except ValueError:
        return False


def home_of(peer: str, headers: Headers, config: Config) -> str | None:
    """The address of the home page, with no last slash. None if the request does not tell."""
    host = _host_asked_for(peer, headers, config)
    if config.public_url or not re.fullmatch(r"[\w.:\[\]-]+", host, re.ASCII):
        return config.public_url
    secure = _forwarded("X-Forwarded-Proto", peer, headers, config).lower() == "https"
    return f"{'https' if secure else 'http'}://{host}"


def _host_asked_for(peer: str, headers: Headers, config: Config) -> str:
    return _forwarded("X-Forwarded-Host", peer, headers, config) or headers.get("Host", "")


def _forwarded(name: str, peer: str, headers: Headers, config: Config) -> str:
    address = _read_address(peer)
    if address is None or not _is_trusted(address, config):
        return ""
    return ",".join(headers.get_all(name)).split(",")[0].strip()


def _read_address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return (address.ipv4_mapped if isinstance(address, IPv6Address) else None) or address


def _is_trusted(address: IPv4Address | IPv6Address, config: Config) -> bool:
    return any(address in network for network in config.trusted_proxies)
