"""The big screen of any table, and the caller for a room that has tickets of its own."""

from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_safe

from game.rules import Rules
from game.words import Refused
from rooms.forms.base import Form
from rooms.table.state import Table
from rooms.views.guards import any_spelling, at_table
from rooms.views.table import socket_path
from rooms.web import seats, service
from rooms.web.addresses import qr_svg, site_url
from rooms.web.previews import preview
from rooms.web.requests import address_of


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
    form = Form(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            made = await service.make_caller_only(
                gettext("Host"), Rules(pace="manual"), address_of(request)
            )
            return seats.to_seat(request, made)
        except Refused as refused:
            form.refuse(refused)
    context = {"form": form, **preview(request)}
    return render(request, "create/caller.html", context, status=form.status)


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
