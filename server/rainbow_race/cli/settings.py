"""The flags of `serve`, and the settings they make."""

import re
from base64 import b64decode
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from rainbow_race.config import Config, Limits
from rainbow_race.embedded import default_data_dir
from rainbow_race.store.address import client_for, cluster_clients, is_cluster

from .flags import one_of, setting, whole_number
from .logs import LEVELS


def read_host(text: str) -> str:
    with suppress(ValueError):
        return str(ip_address(text.strip("[]")))
    if re.fullmatch(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?", text, re.ASCII):
        return text
    raise ValueError("an address or host name with no port, such as 127.0.0.1 or 0.0.0.0")


def read_redis_url(text: str) -> str:
    scheme, separator, rest = text.partition("://")
    url = scheme.lower() + separator + rest
    # The parser's own complaint can quote a part of the password, so it is not passed on.
    with suppress(ValueError):
        (cluster_clients if is_cluster(url) else client_for)(url)
        # An unescaped "/", "?" or "#" ends the host early, inside the password.
        cut_short = scheme.lower() != "unix" and re.search(r"[/?#].*@", rest)
        if not cut_short:
            return url
    raise ValueError(
        "a redis://, rediss://, unix://, redis+sentinel:// or redis+cluster:// URL such as "
        "redis://127.0.0.1:6379, with any punctuation in its password percent-encoded"
    )


def read_folder(text: str) -> Path:
    try:
        return Path(text).expanduser().absolute()
    except RuntimeError:
        raise ValueError("a path that starts from a known home folder") from None


def read_client_dir(text: str) -> Path:
    folder = read_folder(text)
    with suppress(OSError):
        if (folder / "index.html").is_file():
            return folder
    raise ValueError("the folder of a built client, which holds index.html")


def read_networks(text: str) -> tuple[IPv4Network | IPv6Network, ...]:
    with suppress(ValueError):
        return tuple(ip_network(each, strict=False) for each in _listed(text))
    raise ValueError("addresses or networks with commas between, such as 127.0.0.1,10.0.0.0/8")


def read_origins(text: str) -> tuple[str, ...]:
    origins = []
    for each in _listed(text.lower()):
        site = re.fullmatch(r"(https?)://([\w.-]+|\[[0-9a-f:]+\])(:\d+)?/?", each, re.ASCII)
        if site is None:
            raise ValueError("sites with no path and commas between, such as https://example.org")
        scheme, host, port = site.groups("")
        # A browser leaves the scheme's usual port out of its Origin header.
        usual = port == (":443" if scheme == "https" else ":80")
        origins.append(f"{scheme}://{host}{'' if usual else port}")
    return tuple(origins)


def read_secret(text: str) -> str:
    if not 12 <= len(text) <= 200:
        raise ValueError("12 to 200 characters")
    return text


def read_token(text: str) -> str:
    if re.fullmatch(r"[!-~]+", text):
        return text
    raise ValueError("ASCII with no spaces, such as `openssl rand -hex 24` prints")


def read_web_address(text: str) -> str:
    with suppress(ValueError):
        url = urlsplit(text)
        whole = url.hostname and url.hostname.encode("idna") and url.port != 0
        if whole and url.scheme in ("http", "https") and text.isprintable() and " " not in text:
            return text
    raise ValueError("an http:// or https:// address")


def read_public_url(text: str) -> str:
    if re.search("[?#@]", read_web_address(text)):
        raise ValueError("the home page's address alone, such as https://example.org/race")
    return text.rstrip("/")


def read_webhook_secret(text: str) -> bytes:
    with suppress(ValueError):
        digits = text.removeprefix("whsec_").rstrip("=")
        key = b64decode(digits + "=" * (-len(digits) % 4), validate=True)
        if len(key) >= 24:
            return key
    raise ValueError("24 bytes or more in base64, such as `openssl rand -base64 32` prints")


def _listed(text: str) -> list[str]:
    return text.replace(",", " ").split()


REDIS_URL = setting(
    "redis-url", "URL", read_redis_url, None, "a Redis to use, not the embedded store", secret=True
)
DATA_DIR = setting(
    "data-dir", "DIR", read_folder, default_data_dir(), "the embedded store's folder"
)
SETTINGS = (
    setting("host", "HOST", read_host, Config().host, "where to listen; 0.0.0.0 lets phones in"),
    setting("port", "PORT", whole_number(65535), Config().port, "the port; 0 takes any free one"),
    REDIS_URL,
    DATA_DIR,
    setting("replicas", "N", whole_number(16), 0, "replicas that must hold each write"),
    setting("workers", "N", whole_number(256, least=1), 1, "processes that share the port"),
    setting("log-level", "LEVEL", one_of(LEVELS), "info", ", ".join(LEVELS)),
    setting(
        "max-per-address",
        "N",
        whole_number(),
        Limits().per_address,
        "connections from one address; 0 lifts every per-address limit",
    ),
    setting(
        "deal-pool",
        "N",
        whole_number(10_000, least=1),
        Limits().deal_pool,
        "proven Rainbow deals kept ready, of easy and of tricky each",
    ),
    setting(
        "chances-cpu",
        "PERCENT",
        whole_number(100),
        Limits().chances_cpu,
        "of one core, for each process's chances of winning; 0 turns them off",
    ),
    setting(
        "keep-records",
        "DAYS",
        whole_number(36_500),
        None,
        "how long records last, stored ones too; 0 is for ever; it stays as last set, at first 30",
    ),
    setting("trusted-proxies", "LIST", read_networks, (), "proxies whose headers are believed"),
    setting("origins", "LIST", read_origins, (), "other sites whose pages may connect"),
    setting("create-password", "TEXT", str, None, "a password needed to create rooms", secret=True),
    setting(
        "operator-secret", "TEXT", read_secret, None, "opens the page at /operator", secret=True
    ),
    setting("api-token", "TOKEN", read_token, None, "turns on the API's POST routes", secret=True),
    setting("public-url", "URL", read_public_url, None, "the home page, for the API's links"),
    setting("webhook", "URL", read_web_address, None, "where to post each result", secret=True),
    setting("webhook-secret", "KEY", read_webhook_secret, None, "signs those results", secret=True),
    setting("client-dir", "DIR", read_client_dir, None, "a client to serve, not the bundled one"),
)


def read_config(max_per_address: int, deal_pool: int, chances_cpu: int, **fields: Any) -> Config:
    """Every setting but the store's URL, which an embedded store has only once it is running."""
    limits = Limits(per_address=max_per_address, deal_pool=deal_pool, chances_cpu=chances_cpu)
    return Config(limits=limits, **fields)
