from django.urls import include, path

from rooms.forms import ComputerForm, HallForm, TableForm, TogetherForm
from rooms.views import (
    address,
    check,
    create,
    guests,
    host_key,
    move,
    paper,
    party,
    passes,
    picture,
    printing,
    prizes,
    results,
    screen,
    table,
    table_rules,
    theme,
    winners,
)

app_name = "rooms"

NEW_TABLES = {
    "new": (TableForm, "new"),
    "hall": (HallForm, "new"),
    "computer": (ComputerForm, "computer"),
    "together": (TogetherForm, "together"),
}

urlpatterns = [
    *(
        path(
            f"{name}/", create.create, {"form_class": form, "template": f"create/{page}.html"}, name
        )
        for name, (form, page) in NEW_TABLES.items()
    ),
    path("join/", table.join, name="join"),
    path("t/<code>/", table.table, name="table"),
    path("t/<code>/rules/", table_rules.table_rules, name="table_rules"),
    path("t/<code>/console/", table.console, name="console"),
    path("t/<code>/options/", create.options, name="options"),
    path("t/<code>/move/<link>/", move.move, name="move"),
    path("t/<code>/move/<link>/qr.svg", move.qr, name="move_qr"),
    path("t/<code>/address/", address.choose, name="address"),
    path("t/<code>/key/", host_key.keep, name="key"),
    path("t/<code>/invite.ics", party.calendar, name="calendar"),
    path("t/<code>/pass/<typed>/", passes.use, name="pass"),
    path("t/<code>/passes/", passes.listed, name="passes"),
    path("t/<code>/passes.csv", passes.spreadsheet, name="passes_csv"),
    path("t/<code>/passes/print/", passes.sheets, name="pass_sheets"),
    path("t/<code>/picture/", picture.choose, name="choose_picture"),
    path("theme/<slug:name>.css", theme.stylesheet, name="theme"),
    path("picture/<slug:picture>", picture.serve, name="picture"),
    path("p/<party>/", party.results, name="party"),
    path("p/<party>/players.csv", party.results, {"as_csv": True}, name="players_csv"),
    path("host/<key>/", host_key.use, name="host"),
    path("t/<code>/screen/", screen.screen, name="screen"),
    path("t/<code>/caller/", screen.calling, name="calling"),
    path("caller/", screen.caller, name="caller"),
    path("sw.js", screen.service_worker),
    path("g/<game>/", results.game, name="game"),
    path("g/<game>/winners/", winners.sheet, name="winners"),
    path("g/<game>/winners.csv", winners.spreadsheet, name="winners_csv"),
    path("t/<code>/paper/", paper.paper, name="paper"),
    path("t/<code>/paper/guests/", guests.guests, name="paper_guests"),
    path("t/<code>/paper/print/", printing.sheets, name="paper_sheets"),
    path("print/", printing.strips, name="strips"),
    path("prizes/", prizes.prizes, name="prizes"),
    path("check/", check.check, name="check"),
    path("api/", include("rooms.views.api")),
]
