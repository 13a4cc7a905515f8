"""Small games for the export tests. Every face has a colour of its own, by which it is known in a file."""

import pypdf
from PIL import Image

from pnp.game.loader import load_game
from pnp.pipeline.export import export_game

CARDS = "name,count,ink,rear\nAnt,3,#c81e1e,#f0dc28\nBee,1,#1ea03c,#f0dc28\nCat,2,#2846be,#ffffff\n"
# A black square of 10 mm, 5 mm in from the top left, shows which way up a face is and that it is not scaled.
MARK = '<rect x="5" y="5" width="10" height="10" fill="black"/>'
TEMPLATES = {
    "front": f'<face fill="{{{{ ink }}}}">{MARK}</face>',
    "back": f'<face fill="{{{{ rear }}}}">{MARK}</face>',
    "same": '<face fill="#f0dc28"/>',
}


def component(name="cards", kind="card", size="poker", back="back", front="front", data="cards.csv", more=""):
    lines = (
        f'[component.{name}]\nkind = "{kind}"\nsize = "{size}"\ndata = "{data}"\nfront = "{front}.xml.j2"\n'
    )
    lines += "" if "allow" in more else 'allow = ["color-blind"]\n'  # these faces differ only in colour
    return lines + (f'back = "{back}.xml.j2"\n' if back else "") + more + "\n"


def write_game(tmp_path, *components, cards=CARDS, **templates):
    folder = tmp_path / "game"
    (folder / "templates").mkdir(parents=True, exist_ok=True)
    settings = 'format = 1\ntitle = "Test Game"\n' + "".join(components or [component()])
    (folder / "game.toml").write_text(settings, encoding="utf-8")
    (folder / "cards.csv").write_text(cards, encoding="utf-8")
    for name, text in (TEMPLATES | templates).items():
        (folder / "templates" / f"{name}.xml.j2").write_text(text, encoding="utf-8")
    return folder


def export(folder, to, warns=(), **options):
    """`warns` are the codes of the warnings to expect."""
    result = export_game(load_game(folder), to, folder.parent / "out", **options)
    warnings = [each for each in result.diagnostics if each.severity == "warning"]
    assert {each.code for each in warnings} == set(warns), "\n".join(map(str, warnings))
    return result


def many_cards(count):
    """Card n has the colour (n, 100, 0) and the back (0, 100, n)."""
    rows = (f"Card {n},1,#{n:02x}6400,#0064{n:02x}\n" for n in range(count))
    return "name,count,ink,rear\n" + "".join(rows)


def picture(path):
    with Image.open(path) as image:
        return image.copy()


def middle(image):
    return image.getpixel((image.width // 2, image.height // 2))[:3]


def mark_box(image):
    return image.convert("RGB").convert("L").point(lambda level: 255 * (level < 35)).getbbox()


def names(result, pattern="**/*.png"):
    return sorted(path.relative_to(result.folder).as_posix() for path in result.folder.glob(pattern))


def checklist(result):
    return (result.folder / "checklist.md").read_text(encoding="utf-8")


def pdf_operations(owner, reader):
    """(operator, operands) of a page, through its forms. An image comes as ("image", its stream)."""
    content = owner.get_contents() if isinstance(owner, pypdf.PageObject) else owner
    for operands, operator in pypdf.generic.ContentStream(content, reader).operations:
        if operator != b"Do":
            yield operator.decode(), operands
        elif (target := owner["/Resources"]["/XObject"][operands[0]])["/Subtype"] == "/Image":
            yield "image", target
        else:
            yield from pdf_operations(target, reader)
