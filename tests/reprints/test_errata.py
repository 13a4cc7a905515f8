import json
import random
import shutil
from pathlib import Path

import pypdf
import pypdfium2
import pytest
from support.bundled_games import edit_rows, edit_text
from support.common import run
from support.reprint_games import river

import pnp
from pnp.impose.errata.icon_codes import icon_code
from pnp.impose.errata.marking import PLAIN, marked

CARDS = """Name,Count,Cost,Rules,Rating,Notes,Tint
Otter,2,1,Draw two cards from the river.,1,too strong,red
Heron,1,3,Spear a **fish** and gain {F}.,3,ask the publisher,blue
Badger,3,5,Dig in for one round.,5,Badger,red
"""
FRONT = """<face fill="white"><rect width="63" height="4" fill="{{ tint }}"/>
  <text x="6" y="6" size="14">{{ name }}</text>
  <text x="6" y="16" size="14">Costs {{ cost }}</text>
  <text x="6" y="26" width="50" height="50" min-size="6">{{ rules | rich }}</text>
  <text x="6" y="78">Spring set</text>
</face>"""
ICONS = '[icons]\n"{F}" = "fish-eggs"\n"{H}" = "heart-key"'


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def printed(folder, cards=CARDS, front=FRONT, **more):
    game = river(folder, cards, front, game=ICONS, **more)
    assert run("printed", game, "--current").exit_code == 0
    return game


def pages_of(game, **options):
    """The errata's own words, without those in the pictures of the pieces, which are forms."""
    pages = pypdf.PdfReader(pnp.build(game, errata=True, **options).folder / "errata.pdf").pages
    for page in pages:
        page["/Resources"].pop("/XObject", None)
    return [" ".join(page.extract_text().split()) for page in pages]


def errata(game, **options):
    return " ".join(pages_of(game, **options))


def test_each_kind_of_change_is_told(tmp_path):
    game = printed(
        tmp_path, CARDS + "Mink,1,2,Slip away.,2,,red\nToad,1,4,Croak.,4,,red\nEel,1,6,Bite.,6,,red\n"
    )
    edit_rows(game, "cards.csv", {"name": "Otter"}, cost=7, rules="Draw three cards from the river.", count=1)
    edit_rows(game, "cards.csv", {"name": "Badger"}, count=5)
    edit_rows(game, "cards.csv", {"name": "Mink"}, name="Vole", rules="Hide in the bank.", cost=9)
    edit_rows(game, "cards.csv", {"name": "Toad"}, tint="green")
    text = errata(game)
    for told in (
        "Otter CHANGED Play by the new wording. There is now 1 in the game, not 2. WAS NOW Cost 1 7 Rules "
        "Draw two cards from the river. Draw three cards from the river. Vole",
        "Vole NEW Add 1 copy. Cost 9 Rules Hide in the bank.",
        "Mink REMOVED Take it out. Cost 2 Rules Slip away.",
        "Badger RECOUNTED Add 2 copies.",
        "Toad NEW LOOK",
    ):
        assert told in text
    assert "Heron" not in text and "Eel" not in text


def test_private_cells_reach_no_file_even_if_they_match_printed_words(tmp_path):
    game = printed(tmp_path)
    edit_rows(game, "cards.csv", {"name": "Otter"}, cost=2, rating=2, notes="still too strong")
    edit_rows(game, "cards.csv", {"name": "Heron"}, count=0)
    files = [game / "printed.json", tmp_path / "output/river/manifest.json"]
    text = errata(game) + "".join(path.read_text(encoding="utf-8") for path in files)
    assert "Cost 1 2" in text
    assert [word for word in ("Rating", "Notes", "strong", "publisher", "Tint") if word in text] == []


def test_neither_an_unprinted_name_nor_the_unprinted_part_of_a_cell_is_told(tmp_path):
    front = '<face><text x="6" y="6" width="50">{{ rules.split("//")[0] }}</text></face>'
    game = printed(tmp_path, "Name,Rules\nSecret trap,Draw one // weak\nFiller,Pass\n", front)
    edit_rows(game, "cards.csv", {"name": "Secret trap"}, rules="Draw two // better")
    text = errata(game)
    assert "Draw one Draw two" in text
    assert [word for word in ("Secret", "weak", "better") if word in text] == []


def test_cell_text_stays_text(tmp_path):
    game = printed(tmp_path, front=FRONT.replace(" | rich", ""))
    edit_rows(game, "cards.csv", {"name": "Otter"}, rules="<b>{{ 6*7 }}</b> &amp; **x** <icon/>")
    assert "<b>{{ 6*7 }}</b> &amp; **x** <icon/>" in errata(game)


def test_markup_is_read_and_a_changed_icon_is_a_changed_cell(tmp_path):
    game = printed(tmp_path)
    edit_text(game / "cards.csv", "{F}", "{H}")
    text = errata(game)
    assert "Heron CHANGED" in text and text.count("Spear a fish and gain") == 2
    assert "{" not in text and "*" not in text and "[" not in text


def test_a_renamed_piece_is_one_change(tmp_path):
    game = printed(tmp_path)
    edit_rows(game, "cards.csv", {"name": "Otter"}, name="Beaver")
    assert "Beaver CHANGED Play by the new wording. WAS NOW Name Otter Beaver River" in errata(game)


def test_a_templates_words_are_told_once_for_all_its_pieces(tmp_path):
    game = printed(tmp_path, CARDS + "Mink,1,2,Slip away.,2,,red\n")
    edit_text(game / "templates/front.xml.j2", "Spring", "Autumn")
    text = errata(game)
    assert "These 4 pieces" in text and text.count("Spring set Autumn set") == 1
    assert "Otter Heron Badger Mink" in text


def test_a_long_deck_and_a_long_cell_run_on_and_stay_on_the_paper(tmp_path):
    long = " ".join(f"w{number}" for number in range(900))
    rows = [f"Card{number},{number} old" for number in range(20)] + [f"Saga,{long} old"]
    front = '<face><text x="5" y="4">{{ name }}</text>'
    front += '<text x="5" y="9" width="240" size="7">{{ rules }}</text></face>'
    game = printed(tmp_path, "\n".join(["Name,Rules", *rows]), front, more='size = "250x180mm"')
    (game / "cards.csv").write_text((game / "cards.csv").read_text().replace("old", "new"))
    pages = pages_of(game)
    words = " ".join(pages).split()
    assert len(pages) > 3 and f"page {len(pages)} of {len(pages)}" in pages[-1]
    assert [words.count(word) for word in ("CHANGED", "old", "w899")] == [21, 21, 2]
    for page in pypdfium2.PdfDocument((tmp_path / "output/river/errata.pdf").read_bytes()):
        text = page.get_textpage()
        assert min(text.get_rect(number)[1] for number in range(text.count_rects())) > 12


def test_only_the_words_that_differ_are_marked():
    def changed(was, now):
        return [[text for text, style in side if style != PLAIN and text] for side in marked(was, now)]

    assert changed("Draw two red cards.", "Draw three blue cards.") == [["two red"], ["three blue"]]
    assert changed("Gain +1.", "Gain -1.") == [["+"], ["-"]]
    assert changed("カードを二枚引く", "カードを三枚引く") == [["二"], ["三"]]
    chance = random.Random(1)
    parts = ["a", "bb", " ", ".", "3", "é", icon_code("fish", "")]
    for _ in range(300):
        texts = ["".join(chance.choices(parts, k=chance.randrange(9))) for _ in range(2)]
        assert ["".join(text for text, _ in side) for side in marked(*texts)] == texts
        assert any(changed(*texts)) or texts[0].split() == texts[1].split()


def test_a_record_with_no_cells_gets_an_honest_page_and_gains_them_when_recorded_again(tmp_path):
    game = shutil.copytree(Path(__file__).parents[1] / "formats/1/game", tmp_path / "old")
    assert "Nothing has changed" in errata(game)
    game = printed(tmp_path)
    record = json.loads((game / "printed.json").read_text(encoding="utf-8"))
    for piece in record["pieces"]:
        del piece["cells"], piece["texts"]
    (game / "printed.json").write_text(json.dumps(record))
    edit_rows(game, "cards.csv", {"name": "Otter"}, cost=7)
    text = errata(game)
    assert "earlier wording of some pieces was not recorded" in text
    assert "Otter Costs 1 Draw" in text and "Cost not recorded 7" in text and "Heron" not in text
    run("printed", game, "--only", "Otter")
    edit_rows(game, "cards.csv", {"name": "Heron"}, cost=8)
    assert "Cost 3 8" in errata(game)


def test_the_record_has_the_cells_that_were_built_not_later_ones(tmp_path):
    game = river(tmp_path, CARDS, FRONT, game=ICONS)
    pnp.build(game)
    edit_rows(game, "cards.csv", {"name": "Otter"}, cost=7)
    run("printed", game)
    assert "Cost 1 7" in errata(game)


def test_with_changed_there_are_errata_only_if_there_is_something_to_tell(tmp_path):
    game = printed(tmp_path)
    assert pnp.build(game, changed=True, errata=True).files == ()
    edit_rows(game, "cards.csv", {"name": "Heron"}, count=0)
    assert "errata.pdf" in run("build", game, "--changed", "--errata", "--ink", "low").stdout
    assert "Heron REMOVED" in errata(game, changed=True)


def test_a_piece_that_is_only_a_picture_is_not_said_to_keep_its_words(tmp_path):
    game = printed(tmp_path, front='<face fill="{{ tint }}"/>')
    edit_rows(game, "cards.csv", {"name": "Heron"}, tint="green")
    assert "Animals CHANGED Use the new one" in errata(game)


def test_a_draft_says_so(tmp_path):
    game = printed(tmp_path)
    edit_rows(game, "cards.csv", {"name": "Otter"}, tint="rde")
    assert "DRAFT" in errata(game, draft=True)


def test_faults(tmp_path):
    game = river(tmp_path, more='[component.errata]\nkind = "sheet"')
    assert "no-record" in run("build", game, "--errata").output
    run("printed", game, "--current")
    assert "file-name-clash" in run("build", game, "--errata").output
    edit_text(game / "printed.json", '"cells": {"Name": "Otter"', '"cells": {"Name": 3')
    result = run("build", game, "--errata")
    assert (result.exit_code, "bad-record" in result.output) == (1, True)
    assert not (tmp_path / "output").exists()
