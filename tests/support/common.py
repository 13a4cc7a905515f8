"""What the tests of every stage need: files to read, a command to run, and what it found."""

import io
import os

import pypdfium2
from click.testing import CliRunner
from PIL import Image

from pnp.cli.group import pnp as commands
from pnp.core.pdf_pages import PDFIUM

LETTER, A4 = (215.9, 279.4), (210.0, 297.0)


def save(folder, files):
    """None removes a file."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            path.unlink()
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)


def saved(folder, content, name="cards.csv"):
    path = folder / name
    save(folder, {name: content})
    os.utime(path, (1e9, 1e9))  # long saved, so that the reader does not wait for it
    return path


def png(color):
    file = io.BytesIO()
    Image.new("RGB", (200, 200), color).save(file, "PNG")
    return file.getvalue()


def page_texts(path):
    """The text of each page. PDFium is the quickest reader by far where pages have much art."""
    with PDFIUM, pypdfium2.PdfDocument(path.read_bytes()) as pdf:  # the lock, since a preview may be drawing
        return [page.get_textpage().get_text_range().replace("\r\n", "\n") for page in pdf]


def run(*arguments):
    return CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False, prog_name="pnp")


def faults(diagnostics):
    return [found for found in diagnostics if found.severity != "note"]


def said(result, code):
    return [found for found in result.diagnostics if found.code == code]
