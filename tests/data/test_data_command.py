import json
import subprocess
import sys

import pytest

from pnp.data.workbook_writer import write_workbook

ROWS = [["My game"], ["Card Name", "Qty", "Text"], ["Épée", 3, "one\ntwo"], ["Elf", 2, None], ["Total", 5]]


@pytest.fixture
def book(tmp_path):
    (tmp_path / "a.xlsx").write_bytes(
        write_workbook({"Cards": ROWS, "Items": [["Name", "Qty"], ["Axe", "?"]]})
    )
    return tmp_path / "a.xlsx"


def pnp_data(*arguments):
    command = [sys.executable, "-X", "utf8", "-m", "pnp", "data", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def test_json(book):
    result = json.loads(pnp_data(book, "--json").stdout)
    assert (result["columns"], result["total"]) == (["card_name", "qty", "text"], 5)
    assert result["rows"][0] == {
        "row": 3,
        "count": 3,
        "values": {"card_name": "Épée", "qty": "3", "text": "one\ntwo"},
    }
    assert [skipped["row"] for skipped in result["skipped"]] == [1, 5]


def test_what_was_understood_is_shown(book):
    shown = " ".join(pnp_data(book).stdout.split())
    for part in (
        "also here: Items",
        "Header: row 2",
        "Quantity: Qty",
        "5 copies",
        "{{ card_name }}",
        "5 a total",
    ):
        assert part in shown


def test_errors_and_settings(book):
    failed = pnp_data(f"{book}#items")
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "cell B2" in failed.stderr and "Traceback" not in failed.stderr
    assert json.loads(pnp_data(f"{book}#items", "--no-count", "--json").stdout)["total"] == 1


def test_textconv_lists_all_sheets_whatever_git_calls_the_file(book):
    temporary = book.rename(book.with_name("git-blob-a1b2c3"))
    lines = pnp_data("--textconv", temporary).stdout.splitlines()
    assert lines[3] == "Card Name: Épée | Qty: 3 | Text: one\\ntwo"
    assert lines[-3:] == ["== Items ==", "Name | Qty", "Name: Axe | Qty: ?"]
    temporary.write_bytes(b"PK\x03\x04")
    damaged = pnp_data("--textconv", temporary)
    assert damaged.returncode == 0 and "damaged" in damaged.stdout
