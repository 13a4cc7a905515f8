from protograf import Card, Create, Data, Deck, Save, T, circle, image, rectangle, text

Create(filename="protograf.pdf", paper="letter", margin=0.6)
Data(filename="cards.csv")
Deck(width=6.35, height=8.89)
Card(
    "*",
    rectangle(x=0.3, y=0.3, width=5.75, height=8.29, rounding=0.3, stroke=T("{{ color }}"), stroke_width=3.7),
    text(text=T("{{ name }}"), x=0.6, y=1.15, font_size=11, align="left"),
    circle(cx=5.35, cy=0.95, radius=0.4, fill=T("{{ color }}")),
    text(text=T("{{ cost }}"), x=5.35, y=1.1, font_size=12, stroke="white"),
    image(T("{{ art }}"), x=0.6, y=1.5, width=5.15, height=3.43),
    text(text=T("{{ rules }}"), x=0.6, y=5.1, width=5.15, height=2.9, wrap=True, font_size=7, align="left"),
    text(text=T("{{ footer }}"), x=0.6, y=8.3, font_size=6, align="left"),
)
Save()
