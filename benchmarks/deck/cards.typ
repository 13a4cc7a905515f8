#set text(font: "Source Sans 3", size: 8pt)
#set par(leading: 0.5em)
#let card(row) = box(width: 63.5mm, height: 88.9mm, {
  let color = rgb(row.color)
  place(dx: 3mm, dy: 3mm, rect(width: 57.5mm, height: 82.9mm, radius: 3mm, stroke: 1.3mm + color))
  place(dx: 6mm, dy: 6mm, box(width: 42mm, height: 8mm, align(horizon, text(11pt, weight: "bold", row.name))))
  place(dx: 49.5mm, dy: 5.5mm, circle(width: 8mm, fill: color, inset: 0pt,
    align(center + horizon, text(12pt, white, weight: "bold", row.cost))))
  place(dx: 6mm, dy: 15mm, image(row.art, width: 51.5mm, height: 34.3mm))
  place(dx: 6mm, dy: 51mm, box(width: 51.5mm, height: 29mm, row.rules))
  place(dx: 6mm, dy: 81mm, text(6pt, row.footer))
})
#let rows = csv("cards.csv", row-type: dictionary)
#if sys.inputs.format == "png" {
  set page(width: 2.75in, height: 3.75in, margin: 0.125in)
  rows.map(card).join(pagebreak())
} else {
  set page("us-letter", margin: (x: 12.7mm, y: 6.3mm))
  rows.chunks(9).map(nine => grid(columns: 3, ..nine.map(card))).join(pagebreak())
}
