"""Icons in a piece's recorded wording."""

import re

ICON = "\ufffc"  # stands on both sides of an icon's name
ICON_CODE = re.compile(f"{ICON}([^{ICON}|]*)\\|([^{ICON}]*){ICON}")


def icon_code(name: str, color: str) -> str:
    return f"{ICON}{name}|{color}{ICON}"


def without_icons(text: str) -> str:
    return ICON_CODE.sub(" ", text).replace(ICON, "") if ICON in text else text
