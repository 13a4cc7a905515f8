"""The computer's fonts stand in for the scripts that no bundled font has, and for nothing else."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from pnp.core.diagnostics import Diagnostic, error, note
from pnp.core.face import Face, FontFile, GlyphRun, Group, Op, Text
from pnp.text import catalog
from pnp.text.catalog import Entry

_HANGUL = re.compile("[\u1100-\u11ff\u3130-\u318f\uac00-\ud7ff]")
_KANA = re.compile("[\u3041-\u30ff\uff66-\uff9f]")
_CJK = "\u1100-\u11ff\u2e80-\u9fff\uac00-\ud7ff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff"
_SCRIPTS = re.compile(
    f"[\u0900-\u109f\u1780-\u17ff\u1cd0-\u1cff\ua8e0-\ua8ff{_CJK}]"
)  # India, South East Asia
# What Linux, Windows and macOS come with, for each way of drawing the characters that these languages share.
_USUAL = {
    "zh": "Noto Sans CJK SC, Noto Sans SC, Source Han Sans SC, Microsoft YaHei, PingFang SC, "
    "Hiragino Sans GB, Heiti SC, WenQuanYi Micro Hei, SimSun",
    "zh-tw": "Noto Sans CJK TC, Noto Sans TC, Source Han Sans TC, Microsoft JhengHei, PingFang TC, Heiti TC",
    "ja": "Noto Sans CJK JP, Noto Sans JP, Source Han Sans, Yu Gothic, Meiryo, Hiragino Sans, IPAexGothic, "
    "MS PGothic",
    "ko": "Noto Sans CJK KR, Noto Sans KR, Source Han Sans K, Malgun Gothic, Apple SD Gothic Neo, "
    "NanumGothic",
    "other": "Noto Sans Devanagari, Nirmala UI, Leelawadee UI, Kohinoor Devanagari, "
    "Kohinoor Bangla, Thonburi",
}
_PLACEHOLDERS = re.compile(r"^\.|last ?resort|blank", re.IGNORECASE)  # these draw a box for any character


def may_stand_in(cluster: str) -> bool:
    return bool(_SCRIPTS.match(cluster))


def script_group(cluster: str) -> str:
    if not re.match(f"[{_CJK}]", cluster):
        return "other"
    return "ko" if _HANGUL.match(cluster) else "ja" if _KANA.match(cluster) else "zh"


def ranked(entries: Sequence[Entry], group: str, language: str) -> list[list[Entry]]:
    """The families to try for a group of scripts, the likeliest first."""
    language = language.lower().replace("_", "-")
    language = "zh-tw" if language in ("zh-tw", "zh-hk", "zh-hant") else language.partition("-")[0]
    groups = (group,) if group == "other" else (language, group, *_USUAL)
    usual = list(dict.fromkeys(name for each in groups for name in _USUAL.get(each, "").split(", ")))

    def rank(family: str) -> tuple[int, bool, bool, int, str]:
        order = usual.index(family) if family in usual else len(usual)
        return order, "Unifont" in family, not family.startswith("Noto Sans"), len(family), family

    families: dict[str, list[Entry]] = {}
    for entry in entries:
        families.setdefault(entry.family, []).append(entry)
    return [families[name] for name in sorted(families, key=rank) if not _PLACEHOLDERS.search(name)]


def missing_glyph(character: str, hint: str, untrusted: bool) -> Diagnostic:
    """`hint` is for a stray character. A script that is missing is one fault, however many it has."""
    message = f'no font has the character "{character}" (U+{ord(character[0]):04X})'
    if not may_stand_in(character):
        return error("missing-glyph", message, hint=hint)
    script = unicodedata.name(character[0], "Devanagari").split()[0].title()
    font = "Noto Sans " + {"ko": "KR", "ja": "JP", "zh": "SC"}.get(script_group(character), script)
    put = "put its file in the game's fonts folder"
    hint = f"get a font for this script, such as the free {font}, and "
    hint += f"{put}; --untrusted uses none of the computer's" if untrusted else f"install it or {put}"
    return Diagnostic("error", "missing-glyph", f"{message}, or others like it", hint=hint, cause="script")


def installed_font_notes(faces: Iterable[Face]) -> Iterator[Diagnostic]:
    """Names the fonts that another computer may lack."""
    files = {font for face in faces for font in _fonts_for_scripts(face.ops)}
    families = {
        entry.family
        for font in files
        if any(map(Path(font.path).is_relative_to, catalog.system_folders()))
        for entry in catalog.read_entries(Path(font.path))
        if entry.number == font.number
    }
    if families:
        message = f"some text is set in {', '.join(sorted(families))}, from this computer's fonts"
        hint = "for the same cards on any computer, put a font for that script in the game's fonts folder"
        yield note("installed-font", message, hint=hint)


def _fonts_for_scripts(ops: Iterable[Op]) -> Iterator[FontFile]:
    for op in ops:
        if type(op) is GlyphRun:
            yield op.font
        elif type(op) is Group or (
            type(op) is Text and not op.content.isascii() and _SCRIPTS.search(op.content)
        ):
            yield from _fonts_for_scripts(op.ops)
