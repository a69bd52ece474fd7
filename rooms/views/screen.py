"""The big screen of any table, and the caller for a room that has tickets of its own."""

from pathlib import Path
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_safe

from game.rules import Rules
from game.words import Refused
from rooms.forms.base import Form
from rooms.language.languages import LANGUAGES
from rooms.table.state import Table
from rooms.views.guards import any_spelling, at_table
from rooms.views.table import socket_path
from rooms.voice.files import files_of
from rooms.web import seats, service
from rooms.web.addresses import qr_svg, site_url
from rooms.web.previews import preview
from rooms.web.requests import address_of

STATIC = Path(__file__).parent.parent / "static"


@require_safe
@any_spelling
@at_table
async def screen(request: HttpRequest, found: Table) -> HttpResponse:
    # It only ever watches, so that the host's cookie cannot bring a ticket to the projector.
    context = _addresses(request, found.code, watch="1")
    context |= {"qr": qr_svg(context["link"]), "site": urlsplit(context["link"]).netloc}
    return render(
        request,
        "screen/screen.html",
        {**context, "caller_only": found.is_caller_only, "party": found.party},
    )


@require_http_methods(["GET", "HEAD", "POST"])
async def caller(request: HttpRequest) -> HttpResponse:
    """The caller that runs on the device. Posting makes a table that others can follow."""
    form = Form(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            made = await service.make_caller_only(
                gettext("Host"), Rules(pace="manual"), address_of(request)
            )
            return seats.to_seat(request, made)
        except Refused as refused:
            form.refuse(refused)
    kept_files = _kept_files() if request.GET.get("offline") else ()
    context = {"form": form, "kept_files": kept_files, **preview(request)}
    return render(request, "screen/calling.html", context, status=form.status)


def _kept_files() -> list[str]:
    """What the caller may fetch once it is running. It names no prizes, but asks for their pack."""
    voices = (name for code in LANGUAGES for name in files_of(code).values())
    fonts = (f"fonts/{path.name}" for path in (STATIC / "fonts").glob("*.woff2"))
    names = ("dist/voice.js", *fonts, *(name for name in voices if "-extras" not in name))
    return [static(name) for name in names]


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, since a worker looks after only what lies below its own address."""
    script = (STATIC / "dist" / "worker.js").read_bytes()
    return HttpResponse(script, content_type="text/javascript")


@require_safe
@at_table
async def calling(request: HttpRequest, found: Table) -> HttpResponse:
    """The controls of a caller-only table. Anyone but its host is sent on."""
    if not (found.is_caller_only and seats.held(request, found)):
        return seats.to_table(found.code)
    response = render(request, "screen/calling.html", _addresses(request, found.code))
    seats.keep_seat(request, response, found.code, seats.token_of(request))
    return response


def _addresses(request: HttpRequest, code: str, **query: str) -> dict[str, str]:
    path = reverse("rooms:table", args=[code])
    return {
        "code": code,
        "link": site_url(request) + path,
        "socket_path": socket_path(code, **query),
    }
