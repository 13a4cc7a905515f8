"""Finds a game's pictures and icons by name, and reads each once."""

import re
from collections.abc import Callable
from pathlib import Path

from pnp.art.artwork import Artwork, Drawing, Role
from pnp.art.emoji import Emoji
from pnp.art.files import is_svg, read_bytes, start_of
from pnp.art.lettered_icons import lettered_icon
from pnp.art.parts import part_of_file
from pnp.art.paths import parse_path
from pnp.core import emoji_pack, icon_pack
from pnp.core.diagnostics import Diagnostic, PnpError, error, nearest
from pnp.core.face import Shape
from pnp.core.files import PICTURE_ENDINGS, GameFiles
from pnp.core.folders import TEMPLATES
from pnp.core.icon_pack import icon_name
from pnp.core.picture_names import file_of, find_part

IMAGE_FOLDERS = ("", "art")
_ONLY_EMOJI = re.compile("[ \u200d\ufe0f\u2600-\u27bf\U0001f000-\U0001faff]+")
_EMOJI_HINT = (
    f"a picture can be up to {emoji_pack.MOST_IN_A_ROW} emoji, but none that is newer than Unicode 16"
)


def _icon_files(folder: Path) -> list[str]:
    return sorted(path.stem for path in folder.glob("*") if path.suffix.lower() in PICTURE_ENDINGS)


def search_icons(word: str) -> list[str]:
    """The bundled icons whose names hold every word of `word`, best match first."""
    wanted = icon_name(word)
    words = wanted.split("-")
    names = {*_icon_files(TEMPLATES / "icons"), *icon_pack.index()}
    found = [name for name in names if all(part in name for part in words)]
    return sorted(found, key=lambda name: (name != wanted, not set(words) <= set(name.split("-")), name))


class ArtLibrary:
    def __init__(self, files: GameFiles) -> None:
        self.credits: set[str] = set()
        self._files = files
        self._known: dict[tuple[str, str], Artwork | tuple[Diagnostic, ...]] = {}
        self._is_icon: dict[str, bool] = {}

    def image(self, name: str) -> Artwork:
        """A picture in the game's folder or its art/, a layer of one (`file.svg#layer`), or an emoji."""
        return self._once("image", name, self._find_image)

    def icon(self, name: str) -> Artwork:
        """An icon from the game's icons/, the shared icons/, the game-icons set or the emoji."""
        return self._once("icon", name, self._find_icon)

    def has_icon(self, name: str) -> bool:
        if name not in self._is_icon:
            try:
                self._is_icon[name] = icon_name(name) in icon_pack.index() or bool(self._icon_file(name))
            except PnpError:
                self._is_icon[name] = True  # so that asking for it tells the user what is wrong
        return self._is_icon[name]

    def _once(self, kind: str, name: str, find: Callable[[str], Artwork]) -> Artwork:
        """Failures are kept too: a thousand cards may name the same missing file."""
        if (kind, name) not in self._known:
            try:
                self._known[kind, name] = find(name)
            except PnpError as problem:
                self._known[kind, name] = problem.diagnostics
        found = self._known[kind, name]
        if isinstance(found, tuple):
            raise PnpError(*found)
        return found

    def _find_image(self, name: str) -> Artwork:
        if found := find_part(name, lambda file: self._files.find(file, IMAGE_FOLDERS, PICTURE_ENDINGS)):
            if found.holds_pictures:
                return part_of_file(found, name, lambda file: self._read(file, name, "art"))
            return self._read(found.path, found.name, "art", found.part)
        if re.match(r"\s*https?://", name):
            hint = "pictures are not fetched from the web: save it in the game's art folder"
        elif emoji_pack.codes_of(name):
            return self._find_icon(name)
        elif _ONLY_EMOJI.fullmatch(name):
            hint = _EMOJI_HINT
        else:
            hint = self._files.hint_for(file_of(name), IMAGE_FOLDERS)
        raise PnpError(error("missing-image", f'there is no picture "{name}"', hint=hint))

    def _icon_file(self, name: str) -> Path | None:
        spellings = dict.fromkeys((name, icon_name(name)))
        return next(
            filter(None, (self._files.find(each, ("icons",), PICTURE_ENDINGS) for each in spellings)), None
        )

    def _icon_or_picture_file(self, name: str) -> Path | None:
        path = self._icon_file(name)
        if not path and name.lower().endswith(PICTURE_ENDINGS):
            path = self._files.find(name, IMAGE_FOLDERS)
        return path

    def _find_icon(self, name: str) -> Artwork:
        if found := find_part(name, self._icon_or_picture_file):
            return self._read(found.path, found.name, "icon", found.part)
        if codes := emoji_pack.codes_of(name):
            self.credits.add(emoji_pack.CREDIT)
            return Emoji(codes, self._files)
        if icon_name(name) not in icon_pack.index():
            if lettered := lettered_icon(name):
                return lettered
            raise PnpError(error("missing-icon", f'there is no icon "{name}"', hint=self._icon_hint(name)))
        self.credits.add(icon_pack.CREDIT)
        outline = parse_path(icon_pack.path_data(icon_name(name)))
        return Drawing(icon_pack.SIZE, icon_pack.SIZE, lambda color: (Shape(outline, color),), "icon")

    def _icon_hint(self, name: str) -> str:
        if _ONLY_EMOJI.fullmatch(name) and name.strip():
            return _EMOJI_HINT
        search = "`pnp list icons WORD` searches the icons"
        wanted = icon_name(file_of(name))
        match = nearest(wanted, _icon_files(self._files.folder / "icons"))
        if not match and wanted:
            whole_word = (found for found in search_icons(wanted) if f"-{wanted}-" in f"-{found}-")
            match = min(whole_word, key=len, default=None) or nearest(wanted, search_icons(""))
        return f'did you mean "{match}"? {search}' if match else search

    def _read(self, path: Path, name: str, role: Role, part: str | None = None) -> Artwork:
        if is_svg(start_of(path, name)):
            from pnp.art.svg import svg_artwork

            return svg_artwork(read_bytes(path, name), path, name, self._files, role, part)
        if part is not None:
            hint = "only an SVG file has layers: leave out the # and what follows it"
            raise PnpError(error("missing-layer", f'"{name}" has no layer "{part}"', hint=hint))
        from pnp.art.photo import photo
        from pnp.art.pixels import image_file

        return photo(image_file(path, name), role)
