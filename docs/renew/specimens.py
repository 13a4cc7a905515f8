"""Draws the pictures in docs/text.md, art.md and layout.md that have no example beside them."""

import tempfile
from pathlib import Path

from contact_sheet import DOCS, save
from text import side_by_side

import pnp
from pnp.pipeline.prepare import prepare
from pnp.render.png import face_image

FALLBACKS = {"DejaVu Sans", "Noto Emoji"}
FOLDERS = sorted(path.name.replace("-", " ") for path in (DOCS.parent / "fonts").iterdir() if path.is_dir())
FAMILIES = [name for name in FOLDERS if name not in FALLBACKS]
PANEL = 'background="#f7f0df" radius="1.5" padding="2"'
SPECIMENS = {
    "text-typed.png": f"""
        {{% for cell in [
          "**Flying.** Deal 2 :broadsword: to *each* foe.",
          "Pay :two-coins: to gain :hearts::hearts:.<br>Then draw a card.",
          "My favourite spell is ______.",
        ] %}}
        <row gap="3" align="center">
          <text width="70" font="DejaVu Sans" size="8" padding="2" background="#eceff3">{{{{ cell }}}}</text>
          <text size="12" color="#667">→</text>
          <text width="55" font="Alegreya" size="11" {PANEL}>{{{{ cell | rich }}}}</text>
        </row>
        {{% endfor %}}""",
    "text-fitting.png": f"""
        {{% set more = [
          "Draw two cards.",
          "Then discard one, and show it to the player on your left.",
          "If it is a spell, they may cast it at once, without paying. Otherwise they lose a life.",
        ] %}}
        <row gap="3" font="Alegreya" size="13">
          {{% for count in (1, 2, 3) %}}
          <text width="38" height="19" min-size="7" {PANEL}>{{{{ more[:count] | join(" ") }}}}</text>
          {{% endfor %}}
        </row>""",
    "text-families.png": f"""
        <grid columns="3" gap="2.5 2" size="13">
          {{% for name in {FAMILIES} %}}<text font="{{{{ name }}}}">{{{{ name }}}}</text>{{% endfor %}}
        </grid>""",
    "text-languages.png": f"""
        <grid columns="2" gap="2" size="11">
          {{% for words in [
            "Dobierz kartę i rzuć kością.", "Lízni si dvě karty a hoď kostkou.",
            "Τράβηξε μία κάρτα.", "Возьмите карту.",
            "קח 2 קלפים (Gold) או עבור.", "اسحب 3 بطاقات من Magic Deck",
            "♠ ♥ ♦ ♣ ★ → ✓ ⚀ ⚄", "🎲 🔥 🐉 🏰 👍",
          ] %}}<text {PANEL} height="9" valign="middle">{{{{ words }}}}</text>{{% endfor %}}
        </grid>""",
    "text-styles.png": """
        <row gap="6" size="13" font="Alegreya">
          <text><b>Bold</b></text><text><i>Italic</i></text><text><u>Underlined</u></text>
          <text color="teal">Colour</text><text font-variant="small-caps">Small Capitals</text>
          <text letter-spacing="0.2em">SPACED</text>
        </row>
        <row gap="6" size="26" weight="black">
          <text color="gold" outline="#401008">Outline</text>
          <text color="transparent" outline="teal">Hollow</text>
          <text color="#b02e26" shadow="0.5 0.5 silver">Shadow</text>
        </row>""",
    "layout-containers.png": """
        {% set icons %}
          <icon name="hearts" size="6"/><icon name="crown" size="6"/><icon name="sun" size="6"/>
        {% endset %}
        <grid columns="24 24 24 24" rows="24 5" gap="1 4" color="#24425f">
          <row fill="wheat" align="center" justify="space-evenly">{{ icons }}</row>
          <column fill="wheat" align="center" justify="space-evenly">{{ icons }}</column>
          <grid fill="wheat" columns="2" rows="2">{{ icons }}</grid>
          <box fill="wheat">
            <icon name="hearts" size="6" x="2" y="2"/><icon name="crown" size="6" x="12" y="7" rotate="30"/>
            <icon name="sun" size="6" x="6" y="16"/>
          </box>
          {% for name in ("row", "column", "grid", "box") %}<text align="center">{{ name }}</text>{% endfor %}
        </grid>""",
    "icons.png": """
        <grid columns="5" gap="4 2">
          {% for name, color in {
            "suit-heart": "#c0282d", "suit-spade": "#222", "suit-diamond": "#c0282d", "suit-club": "#222",
            "shambling-zombie": "darkgreen", "broadsword": "#44546a", "two-coins": "darkgoldenrod",
            "wheat": "#b5752a", "dragon-head": "#8e1f4b", "potion-ball": "#5b3a9b",
          }.items() %}
          <column align="center" gap="1.5">
            <icon name="{{ name }}" size="14" color="{{ color }}"/><text size="8">{{ name }}</text>
          </column>
          {% endfor %}
        </grid>""",
}
SETTINGS = '[component.card]\nsize = "150x90mm"\nfront = "own.xml.j2"'

for name, layout in SPECIMENS.items():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "game.toml").write_text(SETTINGS, encoding="utf-8")
        template = f'<face><column x="5" y="5" width="140" gap="2">{layout}</column></face>'
        Path(folder, "own.xml.j2").write_text(template, encoding="utf-8")
        face = prepare(pnp.load(folder)).components["card"].designs[0].front
        # One picture shows markup as it is typed.
        if faults := [it.diagnostic for it in face.findings if it.diagnostic.code != "raw-markup"]:
            raise SystemExit(str(faults[0]))
        save(side_by_side([face_image(face, dpi=150).convert("RGB")]), name)
