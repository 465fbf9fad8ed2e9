"""Which hosts the browser may reach. Pure: it looks nothing up and sends nothing."""

import os
import re
import socket
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from makeready.errors import MakereadyError

# Cloud machines hand out their credentials at these: Alibaba, Oracle, Azure, and AWS and Google over IPv6.
METADATA_ADDRESSES = (
    "100.100.100.200",
    "192.0.0.192",
    "168.63.129.16",
    "fd00:ec2::254",
    "fd00:ec2::23",
    "fd20:ce::254",
)
METADATA_NAMES = ("metadata", "metadata.google.internal", "metadata.goog", "metadata.tencentyun.com", "instance-data")
# The link-local ranges as Chromium's host rules spell them: by text, so with a pattern for each notation.
LINK_LOCAL_PATTERNS = ("169.254.*", "::ffff:a9fe:*", "fe8?:*", "fe9?:*", "fea?:*", "feb?:*")
FORBIDDEN = "is a link-local or cloud-metadata address, which is never opened"
_NAT64 = ip_network("64:ff9b::/96")
_PORTS = {"http": 80, "https": 443}
_HOST_PATTERN = re.compile(r"(\*\.)?[a-z\d_.-]+|[\da-f:]+")


def address_of(host: str) -> IPv4Address | IPv6Address | None:
    """The address that `host` spells, in any notation that a browser takes. None for a name."""
    with suppress(ValueError):
        return ip_address(host)
    with suppress(OSError, ValueError):
        return IPv4Address(socket.inet_aton(host))
    return None


def is_forbidden(host: str) -> bool:
    address = address_of(host)
    if address is None:
        return host in METADATA_NAMES
    if isinstance(address, IPv6Address) and (address.ipv4_mapped or address in _NAT64):
        address = IPv4Address(address.packed[-4:])
    return address.is_link_local or str(address) in METADATA_ADDRESSES


def host_and_port(url: str) -> tuple[str, int | None]:
    """The host in one spelling: lower case, punycode, no final dot, an address in its usual notation."""
    parts = urlsplit(url)
    host = (parts.hostname or "").removesuffix(".")
    with suppress(UnicodeError):
        host = host.encode("idna").decode()
    return str(address_of(host) or host), parts.port or _PORTS.get(parts.scheme)


@dataclass(frozen=True)
class AddressPolicy:
    only: tuple[tuple[str, int | None], ...] = ()
    """Host patterns, each with its port if it has one. With none, any host that is not forbidden is open."""

    def refusal(self, url: str) -> str | None:
        """Why `url` may not be requested, or None."""
        host, port = host_and_port(url)
        if is_forbidden(host):
            return f"its host {FORBIDDEN}"
        if self.only and not any(fnmatchcase(host, name) and listed in (None, port) for name, listed in self.only):
            return "its host is not on the allowlist. Add it with --only-host or MAKEREADY_ONLY_HOSTS"
        return None

    def resolver_rules(self) -> list[str]:
        """The same policy for Chromium's own resolver, which also sees WebSockets and preconnects."""
        if self.only:
            return ["MAP * ~NOTFOUND", *(f"EXCLUDE {name}" for name, _ in self.only)]
        return [f"MAP {host} ~NOTFOUND" for host in (*LINK_LOCAL_PATTERNS, *METADATA_ADDRESSES, *METADATA_NAMES)]


def chosen_policy(only_hosts: Iterable[str] = ()) -> AddressPolicy:
    """For `only_hosts`, or else for those that MAKEREADY_ONLY_HOSTS lists."""
    listed = " ".join(only_hosts) or os.environ.get("MAKEREADY_ONLY_HOSTS", "")
    return AddressPolicy(tuple(map(_allowed_host, listed.replace(",", " ").split())))


def _allowed_host(text: str) -> tuple[str, int | None]:
    try:
        host, port = host_and_port(text if "://" in text else f"//[{text}]" if "::" in text[:2] else f"//{text}")
    except ValueError:
        host, port = "", None
    if not _HOST_PATTERN.fullmatch(host):
        raise MakereadyError(
            f"The allowlist's entry {text[:80]!r} is not a host. Write example.com, *.example.com or localhost:5173."
        )
    if is_forbidden(host):
        raise MakereadyError(f"The allowlist's entry {text[:80]!r} {FORBIDDEN}. Remove it.")
    return host, port
