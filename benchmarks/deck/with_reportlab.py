"""The floor: no templates, shaping, fitting or checks."""

import csv

from reportlab import rl_config
from reportlab.lib.pagesizes import letter
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas

rl_config.useA85 = 0
for name, weight in (("regular", 400), ("bold", 700)):
    pdfmetrics.registerFont(ttfonts.TTFont(name, f"peer-fonts/SourceSans3-{weight}.ttf"))
pdf = Canvas("reportlab.pdf", letter)
with open("cards.csv", newline="", encoding="utf-8") as file:
    for index, row in enumerate(csv.DictReader(file)):
        if index and index % 9 == 0:
            pdf.showPage()
        pdf.saveState()
        pdf.translate((12.7 + index % 3 * 63.5) * mm, (184.2 - index % 9 // 3 * 88.9) * mm)
        pdf.setStrokeColor(row["color"])
        pdf.setLineWidth(1.3 * mm)
        pdf.roundRect(3 * mm, 3 * mm, 57.5 * mm, 82.9 * mm, 3 * mm)
        pdf.drawImage(row["art"], 6 * mm, 39.6 * mm, 51.5 * mm, 34.3 * mm)
        pdf.setFont("bold", 11)
        pdf.drawString(6 * mm, 77.5 * mm, row["name"])
        rules = pdf.beginText(6 * mm, 35 * mm)
        rules.setFont("regular", 8)
        rules.textLines(simpleSplit(row["rules"], "regular", 8, 51.5 * mm))
        pdf.drawText(rules)
        pdf.setFont("regular", 6)
        pdf.drawString(6 * mm, 6 * mm, row["footer"])
        pdf.setFillColor(row["color"])
        pdf.circle(53.5 * mm, 79.4 * mm, 4 * mm, stroke=0, fill=1)
        pdf.setFillColor("white")
        pdf.setFont("bold", 12)
        pdf.drawCentredString(53.5 * mm, 78 * mm, row["cost"])
        pdf.restoreState()
pdf.save()
