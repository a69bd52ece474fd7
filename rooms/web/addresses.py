"""The address at which other people's phones can reach this site, and its QR code."""

import re
from ipaddress import IPv4Address, ip_address

import ifaddr
import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString

# Containers, virtual machines and tunnels have addresses that a phone in the room cannot reach.
VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br-|veth|virbr|lxc|lxd|cni|podman|vmnet|vbox|u?tun|tap|wg|zt|tailscale)"
    r"|virtualbox|vmware|hyper-v|vpn|wireguard",
    re.IGNORECASE,
)
WIRELESS_ADAPTER = re.compile(r"^wl|wi-?fi|wireless", re.IGNORECASE)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return f".{host.lower()}".endswith(".localhost")


def is_every_interface(host: str) -> bool:
    return host.strip("[]") in ("0", "0.0.0.0", "::")


def url_host(host: str) -> str:
    """The host as a URL writes it: an IPv6 address goes in brackets."""
    return f"[{host.strip('[]')}]" if ":" in host else host


def lan_address() -> str | None:
    """This machine's likeliest address on the home or office network. Sends no packet."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        if VIRTUAL_ADAPTER.search(adapter.nice_name):
            continue
        wireless = WIRELESS_ADAPTER.search(adapter.nice_name)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                like_a_home = str(address).startswith("192.168.")
                ranked.append((not address.is_private, not wireless, not like_a_home, address))
    return str(min(ranked)[-1]) if ranked else None


def reachable_host(listen_host: str) -> str | None:
    """Where phones find a server that listens on `listen_host`, if they can at all."""
    if is_loopback(listen_host):
        return None
    return lan_address() if is_every_interface(listen_host) else url_host(listen_host)


def site_url(request: HttpRequest) -> str:
    """The origin to put in invitations, with no trailing slash."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    host, port = split_domain_port(request.get_host())
    if is_loopback(host) or is_every_interface(host):
        host = reachable_host(settings.LISTEN_HOST) or host
    return f"{request.scheme}://{host}:{port}" if port else f"{request.scheme}://{host}"


def qr_svg(text: str) -> SafeString:
    """An inline picture, sized by the page. It holds only the modules, never `text` itself."""
    # Not `segno.make`, which may give a Micro QR code that phones do not read.
    code = segno.make_qr(text, error="m")
    return SafeString(
        code.svg_inline(omitsize=True, svgclass="qr", lineclass=None, dark="#000", light="#fff")
    )
