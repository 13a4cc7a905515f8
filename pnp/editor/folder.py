"""Reads and writes the files of the open game. Every write of the editor to a game goes through here."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pnp.core.diagnostics import Place, PnpError, error
from pnp.core.encoding import detect
from pnp.core.file_names import readable, storable
from pnp.core.files import MAX_TEXT_BYTES, PICTURE_ENDINGS, remove_file, write_whole
from pnp.core.folders import GAMES, TEMPLATES
from pnp.core.stamps import content_key
from pnp.data.formats.detect import ENDINGS as SPREADSHEETS
from pnp.text.catalog import FONT_ENDINGS

TEXT_ENDINGS = (".toml", ".j2", ".jinja", ".xml", ".md")
_HIDDEN = (".", "~$", "$RECYCLE")
Contents = Mapping[str, bytes | None]  # by name in the game's folder; None for a file that is not there


class TextFile(NamedTuple):
    """A file as it was read. `text` keeps its line ends."""

    name: str
    text: str
    data: bytes | None
    encoding: str = "utf-8"

    @property
    def hash(self) -> str:
        return "" if self.data is None else content_key(self.data)

    def encoded(self, text: str) -> bytes:
        """In the file's own encoding, if that has all the letters."""
        with suppress(UnicodeEncodeError):
            return text.encode(self.encoding)
        return text.encode("utf-8", "replace")

    def with_line_ends(self, typed: str) -> str:
        """A browser gives every line the same end."""
        lines = typed.replace("\r\n", "\n")
        return lines.replace("\n", "\r\n") if self.text.count("\r\n") * 2 > self.text.count("\n") else lines


def read_text_file(path: Path, name: str) -> TextFile:
    data = _read(path, name)
    if data is None:
        return TextFile(name, "", None)
    if len(data) > MAX_TEXT_BYTES:
        message = f"the file is larger than {MAX_TEXT_BYTES // 1_000_000} MB"
        raise PnpError(error("limit", message, Place(name), "check that it is the right file"))
    encoding = detect(data).replace("ascii", "utf-8")
    try:
        return TextFile(name, data.decode(encoding), data, encoding)
    except UnicodeError:
        hint = "open it in a text editor, and save it as UTF-8"
        raise PnpError(
            error("encoding", "some of the file's letters cannot be read", Place(name), hint)
        ) from None


class GameFolder:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    @property
    def is_bundled(self) -> bool:
        return self.root.is_relative_to(GAMES) or self.root.is_relative_to(TEMPLATES)

    def path(self, name: str) -> Path:
        """Where `name` really is, links followed, provided that this is inside the game's folder."""
        usable = name and "\0" not in name and ":" not in name and not name.startswith(("/", "\\"))
        real = Path(os.path.realpath(self.root / storable(name))) if usable else self.root
        if self.root not in real.parents:
            hint = "the editor changes only the game's own files: move this one into its folder"
            raise PnpError(error("not-editable", f'"{name}" is outside the game\'s folder', hint=hint))
        return real

    def read(self, name: str) -> TextFile:
        return read_text_file(self._text_path(name), name)

    def free_name(self, name: str, planned: Iterable[str] = ()) -> str:
        """`name`, or else one like it that no file has, in any letter case."""
        folder, slash, last = name.rpartition("/")
        stem, dot, ending = last.partition(".") if last.endswith(".xml.j2") else last.rpartition(".")
        taken = {path.name.casefold() for path in (self.root / folder).glob("*")}
        taken |= {each.rpartition("/")[2].casefold() for each in planned}
        names = (f"{stem}{f'-{n}' if n > 1 else ''}{dot}{ending}" for n in range(1, len(taken) + 2))
        return folder + slash + next(each for each in names if each.casefold() not in taken)

    def replace(self, before: Contents, after: Contents) -> None:
        """Writes `after`, in order, if every file is still as in `before`. Else nothing is changed."""
        paths = {name: self._writable_path(name, None in (before[name], after[name])) for name in after}
        for name, path in paths.items():
            if _read(path, name) != before[name]:
                raise clash(name)
        done: list[str] = []
        try:
            for name, data in after.items():
                _put(paths[name], data)
                done.append(name)
        except OSError as problem:
            for earlier in reversed(done):
                with suppress(OSError):
                    _put(paths[earlier], before[earlier])
            message = f"the file cannot be saved: {problem.strerror}"
            hint = "close any program that has it open, and check that the disk has room"
            raise PnpError(error("cannot-write", message, Place(name), hint)) from None

    def _text_path(self, name: str) -> Path:
        path = self.path(name)
        if path.suffix.lower() not in TEXT_ENDINGS:
            hint = "the editor opens templates, rulebooks and game.toml"
            raise PnpError(error("not-editable", f'"{name}" is not changed by the editor', hint=hint))
        return path

    def _writable_path(self, name: str, is_copy: bool) -> Path:
        """A spreadsheet can be copied in, and that undone, but it is never written over."""
        if self.is_bundled:
            hint = "make your own copy of it first"
            raise PnpError(error("not-editable", "this game comes with pnp, so it is not changed", hint=hint))
        path = self.path(name)
        endings = (*PICTURE_ENDINGS, *FONT_ENDINGS, *(SPREADSHEETS if is_copy else ()))
        return path if path.suffix.lower() in endings else self._text_path(name)


def own_files(root: Path, endings: tuple[str, ...], most: int) -> list[str]:
    """To choose from: none that is hidden, or that pnp wrote."""
    found: list[str] = []
    for visited, (folder, inner, names) in enumerate(os.walk(root)):
        inner[:] = sorted(name for name in inner if name != "output" and not name.startswith(_HIDDEN))
        wanted = (it for it in sorted(names) if it.lower().endswith(endings) and not it.startswith(_HIDDEN))
        found += (readable(Path(folder, name).relative_to(root).as_posix()) for name in wanted)
        if max(visited, len(found)) > most:
            break
    return found[:most]


def clash(name: str) -> PnpError:
    message = "another program has changed this file, so your last change was not saved"
    return PnpError(
        error("changed-elsewhere", message, Place(name), "look at it as it is now, and try again")
    )


def _read(path: Path, name: str) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as problem:
        message, hint = f"the file cannot be read: {problem.strerror}", "close any program that has it open"
        raise PnpError(error("unreadable-file", message, Place(name), hint)) from None


def _put(path: Path, data: bytes | None) -> None:
    if data is None:
        remove_file(path)
    else:
        write_whole(path, data)
