"""What to tell the operator about where the server can be reached."""

import os
import platform
from collections.abc import Iterable
from ipaddress import IPv4Address, ip_address
from pathlib import Path

import ifaddr

# Bridges to containers and virtual machines, and loopback, which no phone can reach.
VIRTUAL_INTERFACES = (
    "lo",
    "docker",
    "br-",
    "veth",
    "virbr",
    "vboxnet",
    "vmnet",
    "podman",
    "cni",
    "lxcbr",
)
CONTAINER_FILES = (Path("/.dockerenv"), Path("/run/.containerenv"))


def ready_message(host: str, port: int) -> list[str]:
    """The lines to print once the server is listening on `host`."""
    try:
        address = ip_address(host)
        everywhere, only_here = address.is_unspecified, address.is_loopback
    except ValueError:
        everywhere, only_here = False, host.lower() == "localhost"
    lines = [f"Rainbow Race is ready: open {page_url('127.0.0.1' if everywhere else host, port)}"]
    if only_here:
        lines.append(
            "To let phones on your network in, start it with --host 0.0.0.0 "
            "(or: make run RAINBOW_HOST=0.0.0.0)."
        )
    elif everywhere:
        lines += _for_phones(network_addresses(ifaddr.get_adapters()), port)
    return lines


def _for_phones(found: list[str], port: int) -> list[str]:
    if not found:
        return ["This computer is on no network: join one, and phones can use its address."]
    links = " or ".join(page_url(address, port) for address in found)
    usual = f"Phones on your network: open {links}"
    if any(mark.exists() for mark in CONTAINER_FILES):
        return [usual, "This is a container: from outside, use its host's address and port."]
    if not _is_wsl2():
        return [usual]
    return [
        "This is WSL2, which phones cannot reach unless Windows lets them. Do one of these:",
        "- Put networkingMode=mirrored under [wsl2] in %UserProfile%\\.wslconfig, "
        "and run `wsl --shutdown`.",
        "- As an administrator, run `netsh interface portproxy add v4tov4 "
        f"listenport={port} connectport={port} connectaddress={found[0]}`.",
        f"Then allow port {port} in the firewall. Phones use the address that `ipconfig` shows.",
    ]


def _is_wsl2() -> bool:
    """WSL1, whose kernel's name ends in "Microsoft", shares the network of Windows."""
    kernel = platform.release()
    in_wsl = "microsoft" in kernel or bool(os.environ.get("WSL_DISTRO_NAME"))
    return in_wsl and not kernel.endswith("Microsoft")


def network_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """This computer's IPv4 addresses that another device may reach, home networks first."""
    found = {
        IPv4Address(entry.ip)
        for adapter in adapters
        if not adapter.name.startswith(VIRTUAL_INTERFACES)
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    }
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    usable.sort(key=lambda one: (not str(one).startswith("192.168."), not one.is_private, one))
    return [str(address) for address in usable]


def page_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
