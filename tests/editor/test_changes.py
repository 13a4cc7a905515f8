"""What each change writes, and where the engine then draws the element."""

import random
import tomllib

import pytest
from PIL import ImageChops
from support.bundled_games import copy_game, drawing_only, laid_out
from support.editor_kit import editing, refused
from support.preview_kit import small_game

from pnp.core.folders import GAMES
from pnp.editor.design.changes import Changes
from pnp.editor.design.controls import vocabulary
from pnp.editor.design.inspection import Inspection
from pnp.editor.design.properties import reframe
from pnp.editor.design.structure import group, ungroup
from pnp.editor.folder import GameFolder
from pnp.editor.history import Change, History
from pnp.editor.settings_edits import with_setting
from pnp.game.loader import load_game
from pnp.layout.vocabulary import ELEMENTS
from pnp.pipeline.prepare import prepare
from pnp.render.png import face_image
from pnp.text import Flow, TextStyle, read_flow, read_style

PLACED = """<face padding="2" font="Alegreya">
  <rect x="0.25in" y="10%" width="20" height="9pt" fill="red"/>
  <text right="3" bottom="4" size="11">{{ name }}</text>
  <ellipse cx="50%" cy="{{ 4 * 10 }}" size="12" fill="teal" rotate="30"/>
  <text x="4" right="30" y="{{ '50%' }}" height="10" margin="1">{{ rules }}</text>
  <rect y="70" fill="navy" opacity="0.3"/>
  <icon name="hearts" x="40" y="6" width="8"/>
</face>"""


class Face:
    """One face, changed without a server."""

    def __init__(self, folder, component="animals"):
        self.prepared, self.history = prepare(load_game(folder)), History(GameFolder(folder))
        self.folder, self.which = (
            folder,
            (component, self.prepared.components[component].designs[0].key, "front"),
        )

    def inspect(self):
        return Inspection(self.prepared, *self.which)

    def change(self, function, **given):
        change = Change(GameFolder(self.folder), {})
        function(changes := Changes(self.inspect(), change, "game.toml"), given)
        self.history.save("it", change)
        return changes.selected


def looks_alike(one, other):
    difference = ImageChops.difference(face_image(one, dpi=100), face_image(other, dpi=100))
    return difference.convert("L").point(lambda level: 255 * (level > 90)).histogram()[255] < 30


def test_however_it_is_placed_an_element_goes_where_it_is_dragged(tmp_path):
    face, chance = Face(small_game(tmp_path, {"templates/front.xml.j2": PLACED})), random.Random(1)
    for _ in range(60):
        element = chance.choice(face.inspect().root.children)
        x, y, across, down = (round(chance.uniform(-2, 2), 1) for _ in range(4))
        edges = chance.choice([[x, y, x, y], [x, y, 0, 0], [0, 0, across, down], [0, 0, across, across]])
        face.change(reframe, edges={element.id: edges})
        old, new = element.box, face.inspect().element(element.id).box
        moved = [new.x - old.x, new.y - old.y, new.right - old.right, new.bottom - old.bottom]
        assert moved == pytest.approx(edges, abs=0.03), element.tag
        face.history.undo()
        assert (face.folder / "templates/front.xml.j2").read_text() == PLACED


def test_grouping_and_ungrouping_move_nothing(tmp_path):
    face = Face(small_game(tmp_path, {"templates/front.xml.j2": PLACED}))
    first = face.inspect()
    ids = face.change(group, ids=[each.id for each in first.root.children], tag="box")
    assert [each.id for each in face.inspect().root.children] == ids
    assert looks_alike(face.inspect().face, first.face)
    assert face.change(ungroup, ids=ids) == [each.id for each in first.root.children]
    assert looks_alike(face.inspect().face, first.face)


@pytest.mark.parametrize("name", ["koi-pond", "dead-runners", "hotdog-cart"])
def test_elements_of_real_templates_go_where_they_are_dragged(tmp_path, name):
    folder = copy_game(name, tmp_path)
    first = next(iter(load_game(folder).components))
    with drawing_only(first):
        face = Face(folder, first)
    free = [
        it
        for it in face.inspect().elements.values()
        if it.box and it.parent and it.parent.tag.name in ("face", "box")
    ]
    for element in random.Random(2).sample(free, min(6, len(free))):
        (id,) = face.change(reframe, edges={element.id: [1.5, -2, 1.5, -2]})
        assert face.inspect().element(id).box[:2] == pytest.approx(
            (element.box.x + 1.5, element.box.y - 2), abs=0.03
        )
        face.history.undo()


@pytest.mark.parametrize("name", sorted(path.parent.name for path in GAMES.glob("*/game.toml")))
def test_every_element_of_a_bundled_game_has_its_source(name):
    prepared = laid_out(name)
    for component in prepared.components.values():
        for design in component.designs[: 6 if component.traits.holds else 1]:
            for side, face in zip(("front", "back"), design.faces, strict=False):
                found = Inspection(prepared, component.name, design.key, side)
                assert found.root or component.traits.paged, (component.name, found.faults)
                assert found.face.digest == face.digest
                for element in (it for it in found.elements.values() if it.node):
                    assert element.tag.opening.of(element.source.file.text).startswith(f"<{element.node.tag}")
                    assert element.node.children == [it.node for it in element.children if it.node]


def test_a_shared_template_is_copied_into_the_game_first_and_undo_takes_it_out(tmp_path):
    settings = '[component.animals] # ours\ndata = "cards.csv"\nfront = "shared/classic.xml.j2"\n'
    face = Face(small_game(tmp_path, {"game.toml": settings}))
    before, title = (
        face.inspect(),
        next(it for it in face.inspect().elements.values() if it.node and it.node.text() == "Otter"),
    )
    assert title.source.file.name == "(shared) parts/card.xml.j2"
    face.change(reframe, edges={title.id: [0, 0, 0, 1]})
    assert (face.folder / "game.toml").read_text() == settings.replace("shared/", "")
    assert title.source.path.read_text(encoding="utf-8") == title.source.file.text
    after = Face(face.folder).inspect()
    changed = after.element(title.id.replace("(shared) ", "templates/"))
    assert changed.box.height == pytest.approx(title.box.height + 1, abs=0.02)
    assert len(after.elements) == len(before.elements)
    face.history.undo()
    assert sorted(path.name for path in face.folder.rglob("*.j2")) == ["back.xml.j2", "front.xml.j2"]
    assert (face.folder / "game.toml").read_text() == settings


@pytest.mark.parametrize(
    ("values", "code"),
    [
        ({"x": {"kind": "literal", "text": "wide"}}, "bad-length"),
        ({"color": {"kind": "literal", "text": "bleu"}}, "bad-color"),
        ({"x": {"kind": "formula", "text": "{{ 1 +"}}, "template-syntax"),
        ({"x": {"kind": "formula", "text": '1"'}}, "xml-syntax"),
        ({'x="1" y': {"kind": "literal", "text": "1"}}, "unknown-attribute"),
    ],
)
def test_a_value_that_cannot_be_right_is_refused_and_not_written(tmp_path, values, code):
    game = small_game(tmp_path)
    before, which = (
        (game / "templates/front.xml.j2").read_text(),
        {"component": "animals", "key": "otter", "side": "front", "width": 50},
    )
    with editing(game) as running:
        face = running.ask("design.face", **which)
        base = {name: file["hash"] for name, file in face["files"].items()}
        answer = running.ask(
            "design.change",
            **which,
            base=base,
            label="it",
            change="set",
            ids=[face["elements"][1]["id"]],
            values=values,
        )
    assert refused(answer) == [code]
    assert (game / "templates/front.xml.j2").read_text() == before


def test_every_attribute_has_one_control_and_every_choice_is_valid():
    for tag, about in vocabulary().items():
        controls = [control for section in about["sections"] for control in section["controls"]]
        assert sorted(control["name"] for control in controls) == sorted(ELEMENTS[tag])
        for name, choice in ((it["name"], choice) for it in controls for choice in it.get("choices", ())):
            ELEMENTS[tag][name](choice)  # each of these raises for a word that the engine does not know
            if ELEMENTS[tag][name] is str:
                read_style({name: choice}, TextStyle())
                read_flow({name: choice}, Flow())


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_setting_changes_only_its_own_line(ending):
    text = "# My game\ntitle   = \"Old\"  # for now\n\n[component.cards]\nsize = 'poker'\n"
    text = (text + 'style = { ink = "red" }\n').replace("\n", ending)
    assert with_setting(text, ["title"], 'A "new" one') == text.replace('"Old"', '"A \\"new\\" one"')
    assert with_setting(text, ["component", "cards", "style", "ink"], "blue") == text.replace("red", "blue")
    assert with_setting(text, ["component", "cards"], {"size": "poker", "style": {"ink": "red"}}) == text
    assert with_setting(text, ["print", "paper"], None) == text
    additions = {
        ("credit",): "Me",
        ("component", "gold"): {"kind": "token"},
        ("check", 0): {"ratio": {"a b": 80}},
        ("icons", "{G}"): "coins",
    }
    for path, value in additions.items():
        edited = with_setting(text, path, value)
        assert set(text.split(ending)) <= set(edited.split(ending))
        found = tomllib.loads(edited)
        for key in path:
            found = found[key]
        assert found == value
