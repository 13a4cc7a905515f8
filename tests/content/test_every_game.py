"""Every bundled game, in every variant, is clean and builds on both papers."""

import itertools
import re
import shutil
import subprocess
import tomllib
from functools import lru_cache

import pypdf
import pytest
from support.bundled_games import assert_fit_to_print, exporting, rule_faults
from support.export_readers import PIECES_IN

import pnp
from pnp.core.face import Face
from pnp.core.folders import load_spec
from pnp.exporters.drawing import Drawing
from pnp.exporters.pdfx import flatten, proof, separate
from pnp.exporters.targets import TARGETS, drivethrucards
from pnp.game.catalog import bundled_games
from pnp.layout.cache.results import Cache
from pnp.pipeline.prepare import prepare

HEADLINERS = ("dead-runners", "koi-pond", "hotdog-cart", "our-town")
ON_A4 = ("koi-pond", "hotdog-cart")


def editions():
    """Each game with each set of variants that differs in what it switches on."""
    for name, folder in bundled_games().items():
        variants = tomllib.loads((folder / "game.toml").read_text(encoding="utf-8")).get("variant", {})
        if name in HEADLINERS:
            del variants["game-crafter"]  # it changes no rule, and test_game_crafter_editions.py tries it
        seen = set()
        for size in range(len(variants) + 1):
            for chosen in itertools.combinations(variants, size):
                active = frozenset(chosen).union(*(variants[each].get("includes", ()) for each in chosen))
                barred = any(active.intersection(variants[each].get("excludes", ())) for each in active)
                if active not in seen and not barred:
                    seen.add(active)
                    yield pytest.param(name, chosen, id="+".join((name, *chosen)))


def faults(diagnostics):
    return [str(found) for found in diagnostics if found.severity != "note"]


@lru_cache(maxsize=1)
def cache_of(name):
    """The editions of a game have most of their faces in common."""
    return Cache()


def test_twenty_games_are_bundled():
    assert len(bundled_games()) == 20


@pytest.mark.parametrize(("name", "variants"), list(editions()))
def test_it_is_clean_and_fits_both_papers(name, variants):
    """Its rules hold at each player count. It is laid out for the most, and if plain for the fewest too."""
    largest = pnp.load(name, variant=variants)
    fewest, most = largest.player_range or (0, 0)
    for players in range(fewest, most):
        assert rule_faults(name, variant=variants, players=players) == ""
    games = [largest]
    if fewest < most and not variants and name not in HEADLINERS:  # those have a test of their own
        games.insert(0, pnp.load(name, players=fewest))
    cache = cache_of(name) if variants else Cache(on_disk=True)  # later tests find the plain game there
    for game in games:
        assert_fit_to_print(prepare(game, cache=cache), in_one_box=name in HEADLINERS)


@pytest.mark.skipif(not shutil.which("pdffonts"), reason="needs poppler")
@pytest.mark.parametrize("name", bundled_games())
def test_it_builds_with_every_font_embedded(tmp_path, name):
    result = pnp.build(name, tmp_path, paper="a4" if name in ON_A4 else "letter")
    assert faults(result.diagnostics) == []
    for entry in result.manifest["files"]:
        assert len(pypdf.PdfReader(tmp_path / entry["path"]).pages) == entry["pages"]
        listing = subprocess.run(
            ["pdffonts", tmp_path / entry["path"]], capture_output=True, text=True, check=True
        )
        assert listing.stderr == ""
        assert all(line.split()[-5] == "yes" for line in listing.stdout.splitlines()[2:])


@pytest.fixture(scope="module", params=HEADLINERS)
def headliner(request):
    """For the fewest players, and laid out once for all the targets."""
    name = request.param
    return prepare(pnp.load(name, players=pnp.load(name).player_range[0]))


def test_headline_games_are_clean_for_the_fewest_players(headliner):
    assert_fit_to_print(headliner, in_one_box=True)


@pytest.fixture
def few_pixels(monkeypatch):
    """One image of each size, with at most two things on it, stands for the rest."""
    draw, drawn = Drawing.make, {}

    def like_the_first(drawing):
        kind = drawing.pixels, drawing.dpi, drawing.jpeg, drawing.mask is None
        if kind not in drawn:
            drawn[kind] = draw(drawing._replace(canvas=Face(drawing.canvas.outline, drawing.canvas.ops[:2])))
        return drawn[kind]

    monkeypatch.setattr(Drawing, "make", like_the_first)
    monkeypatch.setattr(drivethrucards, "proofs", lambda pages, press: proof.proofs(pages[:2], press))
    for tabletop in ("tts", "screentop", "virtualtabletop", "playingcards-io"):
        monkeypatch.setitem(load_spec(f"vendors/{tabletop}"), "dpi", 20)
    for limit in ("BACKDROP_DPI", "LETTERED_DPI", "_TRIAL_DPI"):
        monkeypatch.setattr(flatten, limit, 40)
    monkeypatch.setattr(separate, "_CACHE", "coarse-plates")  # kept apart from the real ones


@pytest.mark.parametrize("target", TARGETS)
def test_headline_games_export_to_every_target(tmp_path, few_pixels, headliner, target):
    """Every piece is in the files, or else named as left out."""
    game, options = headliner.game, {"dpi": 20} if "dpi" in TARGETS[target].options else {}
    with exporting(headliner):
        result = pnp.export(game, target, tmp_path, **options)
    assert {found.code for found in result.diagnostics if found.severity != "note"} <= {
        "not-made",
        "box-too-small",
    }
    checklist = (tmp_path / "checklist.md").read_text(encoding="utf-8")
    left_out = dict(re.findall(r"^- ([\w-]+): (.+)", checklist, re.MULTILINE))
    assert all(re.search("pnp (knows|makes) no|needs no box", reason) for reason in left_out.values())
    if target == "thegamecrafter":
        assert set(left_out) <= {"survivors", "horde", "town-box"}
    wanted = {name: spec for name, spec in game.components.items() if name not in left_out}
    pieces = sum(spec.copies for spec in wanted.values() if not spec.traits.whole)
    assert PIECES_IN[target](tmp_path, wanted) == pieces > 0
