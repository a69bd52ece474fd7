"""Finding a table, and what its link shows: the invitation, the table, or why neither."""

from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.words import Refused, text
from rooms.forms import CodeForm
from rooms.forms.base import SeatForm
from rooms.table.cheer import EMOJI
from rooms.table.events import FACES
from rooms.table.party import Party
from rooms.table.seating import can_wait, is_full, spare_computer
from rooms.table.state import Table
from rooms.views.guards import any_spelling, at_table
from rooms.web import invitations, seats, service
from rooms.web.addresses import is_own_computer, qr_svg, site_url
from rooms.web.codes import read_code
from rooms.web.previews import preview
from rooms.web.requests import address_of
from rooms.web.shells import render_shared


@require_safe
@never_cache
async def join(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.GET if "code" in request.GET else None)
    if form.is_valid():
        try:
            found = await service.look(_code_in(form.cleaned_data["code"]), address_of(request))
            return redirect("rooms:table", found.code)
        except Refused as refused:
            form.refuse(refused, "code")
    status = 404 if form.status == 400 else form.status
    return render(request, "join/code.html", {"form": form}, status=status)


def _code_in(typed: str) -> str:
    if code := read_code(typed):
        return code
    raise Refused("no_table", text("A code is six letters, with no vowels or digits."))


@require_http_methods(["GET", "HEAD", "POST"])
@any_spelling
@at_table
async def table(request: HttpRequest, found: Table) -> HttpResponse:
    watching = request.GET.get("watch") == "1"
    token = seats.token_of(request)
    seated = service.has_seat(found, token)
    if found.is_caller_only:
        return redirect("rooms:calling" if seated and not watching else "rooms:screen", found.code)
    if request.method == "POST":
        return seats.to_table(found.code) if seated else await _take_seat(request, found)
    if not seated and not watching:
        return _door(request, found)
    response = _table_page(request, found, watching)
    if seated:
        # Renewed, so that a table in daily use never outlives its cookies.
        seats.keep_seat(request, response, found.code, token, service.lasts_until(found))
    return response


@require_safe
@at_table
async def console(request: HttpRequest, found: Table) -> HttpResponse:
    """The part of the table page that only a host or co-host fetches."""
    if found.staff.isdisjoint(seats.held(request, found)):
        return render(request, "table/host_only.html", {"code": found.code}, status=403)
    return render(request, "hall/console.html", {"code": found.code})


async def _take_seat(request: HttpRequest, found: Table) -> HttpResponse:
    form = SeatForm(found, request.POST)
    if form.is_valid():
        typed, wait = form.cleaned_data, "wait" in request.POST
        try:
            if typed["code"] or "by_pass" in request.POST:
                joined = await seats.admit_once(request, found, typed["code"])
            else:
                joined = await seats.join_once(
                    request, found, typed["name"], typed["team"], wait=wait
                )
            return seats.to_seat(request, joined)
        except Refused as refused:
            form.refuse(refused, {"no_pass": "code", "on_paper": "code"}.get(refused.code))
    return _door(request, found, form)


def _door(request: HttpRequest, found: Table, form: SeatForm | None = None) -> HttpResponse:
    """What a newcomer is shown: the invitation, or why there is none. A `form` was refused."""
    is_shut = found.locked or (is_full(found) and not can_wait(found))
    needs_pass = bool(found.party and found.party.invited_only) or (is_shut and bool(found.guests))
    if is_shut and not needs_pass:
        template = "join/locked.html" if found.locked else "join/full.html"
    else:
        template = "join/invitation.html"
    context = {
        **door_context(request, found),
        "capacity": found.size if is_shut else None,
        "needs_pass": needs_pass,
        "takes_passes": bool(found.guests),
        "deals": found.is_hall or (found.grow and not spare_computer(found)),
        "full": is_full(found),
        "under_way": found.running is not None,
    }
    if form:
        return render(request, template, {**context, "form": form}, status=form.status)
    return render_shared(request, template, context, lambda: {"form": SeatForm(found)})


def door_context(request: HttpRequest, found: Table) -> dict[str, Any]:
    """The invitation's card, and its preview in a chat app, which names no guest."""
    host = found.seats[found.host].name_in_company or found.seats[found.host].name
    card = invitations.card(found.party, invitations.rounds_of(found))
    title = gettext("Play tambola with %(host)s") % {"host": host}
    party = found.party or Party()
    words = " · ".join(filter(None, (card["when"], party.title and title)))
    return {
        "code": found.code,
        "host": host,
        **card,
        **preview(request, party.title or title, words, party.theme),
    }


def socket_path(code: str, **query: str) -> str:
    asked = urlencode({"lang": get_language(), "prompt": "1", "brief": "1", "near": "1", **query})
    return f"{reverse('rooms:table', args=[code])}ws?{asked}"


def _table_page(request: HttpRequest, found: Table, watching: bool) -> HttpResponse:
    link = site_url(request) + reverse("rooms:table", args=[found.code])
    context = {
        **door_context(request, found),
        "link": link,
        "is_own_computer": is_own_computer(request),
        "socket_path": socket_path(found.code, **({"watch": "1"} if watching else {})),
        "watching": watching,
        "lasts_until": service.lasts_until(found).replace(minute=0, second=0, microsecond=0),
        "faces": FACES,
        "emoji": EMOJI,
        "takes_pictures": settings.PICTURES,
    }
    return render_shared(request, "table/table.html", context, lambda: {"qr": qr_svg(link)})
