"""A table's set-up while a host works on it.

The page holds all of it. Each button named `do` posts the form and gets it back one step on, so
everything works without JavaScript; a post with no `do` is the finished set-up.
"""

from contextlib import suppress
from dataclasses import replace
from typing import Any, Generic, NamedTuple, TypeVar

from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext

from game.catalogue import CATALOGUE, CLASSIC, HOUSES, PATTERNS
from game.presets import PRESETS
from game.prizes import Prize
from game.rules import MOST_POINTS, MOST_PRIZES, Rules, check_playable, read_rules
from game.words import Refused, text
from rooms.forms import links, picker
from rooms.forms.designer import Designer
from rooms.forms.prize_list import PrizeList, read_points
from rooms.forms.rules import RulesForm, showing
from rooms.language.translate import explain
from rooms.table.state import MOST_SEATS
from rooms.web.addresses import site_url

F = TypeVar("F", bound=RulesForm)

_OWN_CHOICES = ("tickets", "marking", "wrong_claim", "computer", "ties", "late_claim", "columns")


class Row(NamedTuple):
    prize: Prize
    points: str
    is_bad: bool
    can_move_up: bool


class Setup(Generic[F]):
    most_prizes = MOST_PRIZES
    most_points = MOST_POINTS

    def __init__(
        self,
        request: HttpRequest,
        form_class: type[F],
        rules: Rules | None = None,
        seating: dict[str, str] | None = None,
        link_path: str = "",
    ) -> None:
        self._form_class = form_class
        self._address = site_url(request) + (link_path or request.path)
        self._posted = request.POST
        self.values: dict[str, str] = dict(seating or {})
        self.problem = self.link = self.search = ""
        self.designer: Designer | None = None
        self.ticked: list[str] | None = None
        """What is ticked in the picker, while that is open."""
        self._take(rules or Rules())
        step = request.POST.get("do", "")
        try:
            if request.method == "POST":
                self._read_post()
                self._step(*step.partition(":")[::2])
            else:
                self._read_address(request.GET)
        except Refused as refused:
            self.problem = explain(refused)
        self.values["houses"] = str(self.prizes.houses)
        self.is_sent = request.method == "POST" and not step
        self.form = form_class(self.values) if self.is_sent else form_class(initial=self.values)

    @property
    def status(self) -> int:
        is_bad = self.problem or (self.designer and self.designer.errors)
        return 400 if is_bad else self.form.status

    def is_ready(self) -> bool:
        return self.is_sent and self.form.is_valid() and not self.problem

    def written(self) -> dict[str, Any]:
        """The finished rules, as the protocol writes them."""
        return {**self.form.chosen_rules(), **self.prizes.written()}

    def rules(self) -> Rules:
        return read_rules(self.written())

    # What the page shows.

    def rows(self) -> list[Row]:
        return [
            Row(
                self.prizes.prize(key),
                typed,
                read_points(typed) is None,
                self.in_stages and at > 0 and key not in HOUSES,
            )
            for at, (key, typed) in enumerate(self.prizes.points.items())
        ]

    @property
    def is_listed(self) -> bool:
        """The classic prizes stay folded away until they are asked for."""
        return "listed" in self.values or self.prizes != PrizeList.of(Rules(prizes=CLASSIC))

    @property
    def in_stages(self) -> bool:
        return self.values.get("order") == "stages"

    def presets(self) -> list[tuple[str, str, str, bool]]:
        rules = self._rules_so_far()
        return [
            (key, gettext(name), gettext(sentence), replace(its, computer="normal") == chosen)
            for chosen in [rules and replace(rules, computer="normal")]
            for key, (name, sentence, its) in PRESETS.items()
        ]

    def warning(self) -> str:
        """Why these rules could not be played, said before the host tries."""
        try:
            if not self.is_sent and (rules := self._rules_so_far()):
                check_playable(rules, MOST_SEATS)
        except Refused as refused:
            return explain(refused)
        return ""

    def groups(self) -> list[picker.Group]:
        return picker.groups(self.ticked or (), self.search)

    def finds_any(self) -> bool:
        return any(group.is_found for group in self.groups())

    def unlisted(self) -> list[str]:
        """The chosen prizes that the picker has no tick for."""
        return [key for key in self.prizes.points if key not in PATTERNS]

    def ticked_count(self) -> int:
        return len(self.ticked or ()) + len(self.unlisted())

    # Reading the request.

    def _take(self, rules: Rules) -> None:
        self.values.update(showing(rules))
        self.prizes = PrizeList.of(rules)

    def _take_preset(self, key: str) -> None:
        if key not in PRESETS:
            raise Refused("bad_rules", text("There is no preset called “%(key)s”."), key=key[:40])
        self._take(PRESETS[key].rules)
        self.values["preset"] = key

    def _change_preset(self, key: str) -> None:
        """What the host has chosen or designed stays, unless the new preset has a word on it."""
        chosen, designed = dict(self.values), self.prizes
        last = PRESETS.get(chosen.get("preset", ""), PRESETS["classic"])
        before, usual = showing(last.rules), showing(Rules())
        self._take_preset(key)
        for names in (("pace", "pace_s"), *((name,) for name in _OWN_CHOICES)):
            was_chosen = any(chosen.get(name, before[name]) != before[name] for name in names)
            if was_chosen and all(self.values[name] == usual[name] for name in names):
                self.values.update({name: chosen.get(name, "") for name in names})
        for own_key, own in designed.own.items():
            self.prizes.keep_own("", own, read_points(designed.points[own_key]) or 0)
        if designed.own:
            self._order_stages()

    def _read_address(self, query: QueryDict) -> None:
        if "preset" in query:
            self._take_preset(query.get("preset", "").strip().lower())
        if "setup" in query:
            rules, seating = links.read_link(query.get("setup", ""))
            self._take(rules)
            self.values.update(seating)
        for key in query.getlist("add"):
            if key not in CATALOGUE:
                message = text("There is no prize called “%(key)s”.")
                raise Refused("bad_rules", message, key=key[:40])
            self.prizes.add(key)
            tickets = max(int(self.values["tickets"]), CATALOGUE[key].tickets)
            self.values.update(tickets=str(tickets), listed="1")
            self._order_stages()

    def _read_post(self) -> None:
        self.values = {name: self._posted.get(name, "") for name in self._posted}
        self.prizes = PrizeList.posted(self.values)
        if self.values.get("houses", "") in map(str, range(len(HOUSES) + 1)):
            self.prizes.set_houses(int(self.values["houses"]))
        if "staged" not in self.values:
            self._order_stages()

    def _step(self, step: str, subject: str) -> None:
        match step:
            case "preset":
                self._change_preset(subject)
            case "up":
                self.prizes.move_up(subject)
            case "list":
                self.values["listed"] = "1"
            case "remove":
                self.prizes.remove(subject)
            case "pick":
                self.ticked = [key for key in self.prizes.points if key in PATTERNS]
            case "find" | "picked":
                self._pick(is_done=step == "picked")
            case "design":
                own, points = self.prizes.own.get(subject), self.prizes.points.get(subject, "")
                initial = Designer.showing(subject, own, points) if own else None
                self.designer = Designer(initial=initial)
            case "preview" | "designed":
                self._design(is_done=step == "designed")
            case "link":
                self._make_link()
            case "":
                self._check_points()

    def _pick(self, *, is_done: bool) -> None:
        self.search = self.values.get("search", "")
        self.ticked = [key for key in self._posted.getlist("pick") if key in PATTERNS]
        if is_done:
            # The second and third full house go when the first does.
            has_house = HOUSES[0] in self.ticked
            kept = [key for key in self.unlisted() if has_house or key not in HOUSES]
            before = set(self.prizes.points)
            self.prizes.choose([*self.ticked, *kept])
            self.ticked = None
            if set(self.prizes.points) - before:
                self._order_stages()

    def _design(self, *, is_done: bool) -> None:
        self.designer = Designer(self._posted)
        others = (key for key in self.prizes.points if key != self._posted.get("own-key"))
        taken = [self.prizes.prize(key).name for key in others]
        if is_done and (finished := self.designer.finished([*taken, *map(gettext, taken)])):
            self.prizes.keep_own(self.designer.cleaned_data["key"], *finished)
            self.designer = None
            self._order_stages()

    def _order_stages(self) -> None:
        if self.in_stages:
            self.prizes.put_in_stages()

    def _check_points(self) -> None:
        if any(row.is_bad for row in self.rows()):
            message = text("Points are a whole number from 0 to %(most)s.")
            raise Refused("bad_rules", message, most=MOST_POINTS)

    def _make_link(self) -> None:
        self._check_points()
        if not (rules := self._rules_so_far()):
            message = text("The pace is normal, slow, fast, manual, or from 1 to 30 seconds.")
            raise Refused("bad_rules", message)
        check_playable(rules, MOST_SEATS)
        fields = self._form_class.base_fields
        seating = {name: value for name, value in self.values.items() if name in fields}
        self.link = f"{self._address}?setup={links.write_link(rules, seating)}"

    def _rules_so_far(self) -> Rules | None:
        form = RulesForm(self.values)
        with suppress(Refused):
            if form.is_valid():
                return read_rules({**form.chosen_rules(), **self.prizes.written()})
        return None
