"""Every picture of the manual is shown by a page, and a script in docs/renew writes it."""

import ast
import re
from fnmatch import fnmatchcase
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"
MANUAL = "\n".join(
    page.read_text(encoding="utf-8") for page in [DOCS.parent / "README.md", *DOCS.glob("*.md")]
)
PICTURES = {path.relative_to(DOCS / "pictures").as_posix() for path in DOCS.glob("pictures/**/[!.]*.*")}
LINK = re.compile(r"pictures/([^)\s]+)\)")


def written_by(script):
    """Judged from its source, since running every script takes minutes.

    A script names a picture outright. It also writes those above the examples that its pattern finds in the
    manual or, if it has no such pattern, those that fit an f-string such as f"looks/{name}.jpg".
    """
    nodes = list(ast.walk(ast.parse(script.read_bytes())))
    texts = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    if patterns := [text for text in texts if "pictures/" in text and "```" in text]:
        examples = (found[0] for pattern in patterns for found in re.finditer(pattern, MANUAL, re.DOTALL))
        return texts | {LINK.search(example)[1] for example in examples}
    shapes = [
        "".join(part.value if isinstance(part, ast.Constant) else "*" for part in node.values)
        for node in nodes
        if isinstance(node, ast.JoinedStr)
    ]
    shapes = [shape for shape in shapes if re.fullmatch(r"\w.*\.(png|jpg)", shape)]
    return texts | {name for name in PICTURES for shape in shapes if fnmatchcase(name, shape)}


def test_every_picture_is_shown_and_has_a_script():
    assert PICTURES
    written = {name for script in DOCS.glob("renew/*.py") for name in written_by(script)}
    faults = [f"no page shows {name}" for name in sorted(PICTURES - set(LINK.findall(MANUAL)))]
    faults += [f"no script in docs/renew writes {name}" for name in sorted(PICTURES - written)]
    assert not faults, "\n".join(faults)
