import random
from xml.etree.ElementTree import fromstring

import pytest

from pnp.core.diagnostics import PnpError
from pnp.data import Value
from pnp.text.rich import RichText

CODES = {"(ATK)": "sword", "{G}": {"icon": "leaf", "color": "green"}, "[coin]": "coin", "VP": "star"}
KEYWORDS = {"Flying": {}, "First Strike": {"color": "red", "italic": True}, "First": {"weight": 900}}
rich = RichText(CODES, KEYWORDS, ["|", "\\n", "%n"], {"skull", "x", "3d-meeple"}.__contains__)
SKULL, SWORD, LEAF = '<icon name="skull"/>', '<icon name="sword"/>', '<icon name="leaf" color="green"/>'


@pytest.mark.parametrize(
    "text",
    [
        *("2*3*4", "+ 1 Action", "- 1 Action", "10:30:00", "<= 2", "[KEYWORD]", "{{ x }}", "R&D", "&amp;"),
        *(
            "X*2 or Y*3",
            "2 * 3 * 4",
            "2**3**4",
            "*/* or +*/+*",
            "Draw* or pass*",
            "* once a turn",
            "(a)*(b)*(c)",
        ),
        *("**unclosed", "a_b__c", "Type:Fire:Rare", "At 10:30am: go", "1:2:3", "<script>", "•••", "-", "-1"),
        *("Flyingfish", "MVP", "\"quoted\" 'too'", "****", "Odds A:B: even"),
    ],
)
def test_prints_as_typed(text):
    element = fromstring(f"<t>{rich(text)}</t>")
    assert (element.text, len(element)) == (text, 0)


@pytest.mark.parametrize(
    ("text", "xml"),
    [
        ("**a** *b* ***c***", "<b>a</b> <i>b</i> <b><i>c</i></b>"),
        ("**a *b***", "<b>a </b><b><i>b</i></b>"),
        ("*a **b** c*", "<i>a </i><i><b>b</b></i><i> c</i>"),
        ("**2*3** *...so*", "<b>2*3</b> <i>...so</i>"),
        ("*one\ntwo*", "<i>one</i><br/><i>two</i>"),
        ("**Cost:**2", "<b>Cost:</b>2"),
        ("抽*两*张:skull:牌", f"抽<i>两</i>张{SKULL}牌"),
        (r"\*a\* \:skull:", "*a* :skull:"),
        (":skull::skull:, 2:skull: *:skull:*", f"{SKULL}{SKULL}, 2{SKULL} <i>{SKULL}</i>"),
        ("Cost::skull:", f"Cost:{SKULL}"),
        (":x: :3d-meeple:", '<icon name="x"/> <icon name="3d-meeple"/>'),
        ("(ATK)(ATK){G}{G}.", f"{SWORD}{SWORD}{LEAF}{LEAF}."),
        ("3VP", '3<icon name="star"/>'),
        ("a<br>b<BR />c\r\nd|e\\nf%ng", "<br/>".join("abcdefg")),
        ("<B>a<i>b</b>c</i></sup>", "<b>a</b><b><i>b</i></b><i>c</i>"),
        ("x<sup>2</sup>&nbsp;H<sub>2</sub>", "x<sup>2</sup>\u00a0H<sub>2</sub>"),
        ("\na\n \n\nb\nc\n", "a<p>b<br/>c</p>"),
        ("Pick:\n- a\n• **b**\n- 2 gold\nDone", "Pick:<li>a</li><li><b>b</b></li><li>2 gold</li><p>Done</p>"),
        ("+ 2 Cards\n- 1 Action", "+ 2 Cards<br/>- 1 Action"),
        ("___ or __________", '<blank width="3em"/> or <blank width="5em"/>'),
        ("Flying.", '<span weight="bold">Flying</span>.'),
        ("First Strike", '<span color="red" italic="True">First Strike</span>'),
    ],
)
def test_markup(text, xml):
    assert rich(text) == xml


def test_bold_and_italic_inside_a_cell_are_kept(tmp_path):
    from openpyxl import Workbook
    from openpyxl.cell.rich_text import CellRichText, TextBlock
    from openpyxl.cell.text import InlineFont

    from pnp.core.files import GameFiles
    from pnp.data import Reader

    book = Workbook()
    book.active.append(["Name", "Rules"])
    parts = TextBlock(InlineFont(b=True), "Hit (ATK)"), " & ", TextBlock(InlineFont(i=True), "run\nfar")
    book.active.append(["Scout", CellRichText(*parts)])
    book.save(tmp_path / "cards.xlsx")
    [row] = Reader(GameFiles(tmp_path)).read("cards.xlsx").rows
    assert rich(row["Rules"]) == f"<b>Hit {SWORD}</b> &amp; <i>run</i><br/><i>far</i>"
    assert rich(Value.of(3)) == "3"


@pytest.mark.parametrize("text", ["Lose :skul-crosed:.", "Lose:skul-crosed:", "2:skul-crosed:s"])
def test_a_misspelt_icon_is_an_error(text, typeset):
    with pytest.raises(PnpError) as caught:
        typeset(rich(text))
    assert [found.code for found in caught.value.diagnostics] == ["missing-icon"]


def test_any_cell_gives_well_formed_xml_and_loses_no_letter():
    parts = [
        *"*:<>&\"'_\\|-• \n\r\t\0\x0b\x1b\ud800\uffff7",
        "**",
        "***",
        "<b>",
        "</b>",
        "</i>",
        "<sup>",
        "<br>",
    ]
    parts += ["]]>", "<!--", "&#0;", "<p>", "___", "(ATK)", " :skull: ", "Flying", " Ж ", " Ж", "Ж "]
    chance = random.Random(4)
    for _ in range(4000):
        text = "".join(chance.choices(parts, k=chance.randrange(14)))
        xml = rich(text)
        element = fromstring(f"<t>{xml}</t>")
        assert "\n" not in xml  # which would shift the layout's line numbers
        assert "".join(element.itertext()).count("Ж") == text.count("Ж"), text


def test_odd_settings_cannot_break_the_xml():
    odd = RichText({"]^-": {"icon": '"/><p>', "1 bad": "<"}, "": "none"}, {"a&b": {"": "'"}}, [""], bool)
    icon, span = fromstring(f"<t>{odd(']^- a&b')}</t>")
    assert (icon.get("name"), span.text) == ('"/><p>', "a&b")
