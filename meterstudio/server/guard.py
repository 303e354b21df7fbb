"""Who may use the port."""

import hmac
import ipaddress
import re
from collections.abc import Mapping
from dataclasses import dataclass

from meterstudio import UserError
from meterstudio.language import tr

SHORTEST_TOKEN = 16


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    return host.lower() == "localhost" or bool((address := _address(host)) and address.is_loopback)


@dataclass(frozen=True)
class Guard:
    host: str
    token: str | None = None
    names: tuple[str, ...] = ()
    """Further names by which this computer is reached."""

    def __post_init__(self) -> None:
        if (self.token or self.names or not is_loopback(self.host)) and not re.fullmatch(
            rf"[!-~]{{{SHORTEST_TOKEN},}}", self.token or ""
        ):
            raise UserError(
                tr(
                    "To be reached from elsewhere, the port needs a token of at least {count} letters and digits.",
                    count=SHORTEST_TOKEN,
                )
            )

    def refusal(self, headers: Mapping[str, str], *, needs_token: bool) -> tuple[int, str] | None:
        authority = headers.get("host", "").lower()
        name = re.sub(r":\d+$", "", authority)
        # Another site can point its own name at this computer, but cannot make a browser send a bare address.
        by_address = _address(name) is not None and not is_loopback(self.host)
        if not (is_loopback(name) or by_address or name in map(str.lower, (self.host, *self.names))):
            return 403, "This Host is not one of the port's names. Use its address, or start it with --name."
        foreign = headers.get("origin", f"http://{authority}").lower() not in (
            f"http://{authority}",
            f"https://{authority}",
        )
        embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site") and (
            needs_token or headers.get("sec-fetch-dest") != "document"
        )
        if foreign or embedded:
            return 403, "Other sites' pages may not use this port."
        scheme, _, given = headers.get("authorization", "").partition(" ")
        if (
            needs_token
            and self.token
            and not (scheme.lower() == "bearer" and hmac.compare_digest(given.encode(), self.token.encode()))
        ):
            return 401, "Send the token, as “Authorization: Bearer TOKEN”."
        return None
