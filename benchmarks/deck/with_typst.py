import sys

import typst

kind = sys.argv[1]
output = "typst.pdf" if kind == "pdf" else "typst-{p}.png"
fonts = {"font_paths": ["peer-fonts"], "ignore_system_fonts": True}
typst.compile("cards.typ", output, format=kind, ppi=300, sys_inputs={"format": kind}, **fonts)
