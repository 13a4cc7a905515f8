"""What each check finds, with have and want side by side."""

from collections.abc import Iterator
from contextlib import suppress

from pnp.core.diagnostics import Diagnostic, PnpError, Report
from pnp.core.lists import as_list
from pnp.editor.actions import Json
from pnp.editor.setup.draft import Draft, listed_in
from pnp.game.document import Located
from pnp.game.model import Settings
from pnp.game.settings import read_settings
from pnp.preflight.backs import differing_backs
from pnp.preview.snapshot import problem_json
from pnp.rules.amounts import Amount
from pnp.rules.declared import KINDS, run_check, selected_decks, wanted_amount
from pnp.rules.findings import collecting
from pnp.rules.game import Game
from pnp.rules.groups import shown

MAX_FINDINGS = 20
MAX_TALLIES = 24


def check_results(draft: Draft) -> list[Json]:
    """Of the game's own checks, then those of the variants in force."""
    in_force = {each.start: each for _, each in listed_in(draft.document, "check")}
    return [
        {"path": [*start, "check", index]}
        | (try_check(draft, in_force[each.start]) if each.start in in_force else {"state": "unused"})
        for start, owner in draft.owners(draft.active)
        for index, each in listed_in(owner, "check")
    ]


def try_check(draft: Draft, table: Located) -> Json:
    """Its `state` is "met", a severity, or "faulty" if the check cannot be made at all."""
    report, view = Report(), Game(draft.game)
    check = read_settings(table, ("check",), report)
    if check is None:
        return _result("faulty", list(report), [])
    if unread := [
        found for name in as_list(check.get("component", [])) for found in draft.faults.get(name, ())
    ]:
        return _result("faulty", unread, [])
    with collecting() as collected:
        found = list(run_check(view, check))
    if check.get("same_back") and (prepared := draft.open_game.session.snapshot.prepared):
        found += differing_backs(check, prepared.game, prepared.components)
    tallies = [
        _tally(it.label, [(value, have, Amount(want, want)) for value, have, want in rows])
        for it in collected.targets
        if (rows := list(zip(it.values, it.have, it.want, strict=True)))
    ]
    with suppress(PnpError):  # run_check has said why
        tallies += _counted(view, check)
    faults = [it for it in found if it.code not in (*KINDS, "same-back") and it.severity == "error"]
    return _result("faulty" if faults else check["severity"] if found else "met", found, tallies)


def _counted(view: Game, check: Settings) -> Iterator[Json]:
    kinds = [kind for kind in KINDS if check.get(kind, False) is not False]
    by = as_list(check.get("by", []))
    for deck in selected_decks(view, check, kinds) if kinds else ():
        if "total" in check:
            yield _tally(deck.name, [("In all", deck.total, wanted_amount(view, check, check["total"]))])
        if "counts" in check and by:
            have = deck.counts(by[0])
            wanted = check["counts"].items()
            yield _tally(
                deck.name, [(shown(it), have[it], wanted_amount(view, check, n)) for it, n in wanted]
            )
        if check.get("equal") is True and by and (have := deck.counts(*by)):
            usual = max(have.values(), key=list(have.values()).count)
            yield _tally(deck.name, [(shown(it), count, Amount(usual, usual)) for it, count in have.items()])


def _tally(label: str, rows: list[tuple[str, int, Amount]]) -> Json:
    lines = [
        {"value": value, "have": have, "want": str(want), "short": want.shortfall(have)}
        for value, have, want in rows
    ]
    return {"label": label, "rows": lines}


def _result(state: str, found: list[Diagnostic], tallies: list[Json]) -> Json:
    problems = [problem_json(each) for each in found[:MAX_FINDINGS]]
    return {"state": state, "problems": problems, "count": len(found), "tallies": tallies[:MAX_TALLIES]}
