"""The drawings in start-here.pdf. Each fills WIDTH x HEIGHT; `stage` counts its steps from 0."""

from pnp.core.color import WHITE
from pnp.core.face import Stroke
from pnp.core.geometry import Outline, Rect, hexagon, rect_path, rotation, transformed
from pnp.impose.guide.pen import CUT, EDGE, GLUE, INK, METAL, PIECE, SHADED, Pen
from pnp.impose.marks import corners_of, straight_cuts
from pnp.impose.packing import pack

WIDTH, HEIGHT = 56.0, 30.0
_PAGE = Rect(9, 2, 38, 26)


def cards(pen: Pen, stage: int) -> None:
    if stage == 2:
        for turn, fill in ((-24, SHADED), (0, SHADED), (24, PIECE)):
            card = rect_path(Rect(21, 4, 14, 20), [1.2] * 4)
            pen.shape(transformed(card, rotation(turn, (28, 36))), fill)
        return
    xs, ys = [13 + 7.5 * step for step in range(5)], (5, 15, 25)
    pen.paper(*_PAGE)
    pen.patch(13, 5, 30, 20)
    for x in xs:
        pen.line([(x, 2.7), (x, 27.3)] if stage else [(x, 2.7), (x, 4.4)])
        pen.line([(x, 25.6), (x, 27.3)])
    for y in ys:
        pen.line([(10, y), (12.2, y)])
        pen.line([(43.8, y), (46, y)])
    if stage:
        pen.ruler(5, 15.3, 46)
        for y in ys[:2]:
            pen.cut((12, y), (44, y))
        pen.cut((12, 25), (44, 25))
    else:
        for x in xs:
            pen.cut((x, 4.8), (x, 25.2))


def fold(pen: Pen, stage: int) -> None:
    if stage == 0:
        pen.paper(*_PAGE)
        for y in (4.5, 11.8, 19.1):
            pen.box(15.5, y, 10.5, 6.4)
            pen.box(30, y, 10.5, 6.4, SHADED)
        pen.fold((28, 0.5), (28, 29.5))
    elif stage == 1:
        pen.polygon((10, 8), (28, 8), (28, 27), (10, 27), fill=GLUE)
        pen.polygon((28, 8), (41, 3), (41, 22), (28, 27), fill=WHITE)
        pen.arrow((37, 12), (18, 15), -0.35)
    else:
        pen.paper(18, 2, 19, 26)
        for y in (4.5, 11.8, 19.1):
            pen.shape(rect_path(Rect(24, y, 10.5, 6.4)), PIECE, CUT)


def hex_lines(pen: Pen, stage: int) -> None:
    piece = Outline(6.6 * 2 / 3**0.5, 6.6, "hex-flat")
    slots = pack(piece, _PAGE.grown(-2.5), 0)
    pen.paper(*_PAGE)
    for slot in slots:
        pen.polygon(*corners_of(piece, slot))
    cuts = straight_cuts(piece, slots)
    families = sorted({cut[:2] for cut in cuts}, key=lambda normal: abs(normal[0] * normal[1]))
    for cut in cuts:
        if cut[:2] == families[stage] and (span := cut.crossing(_PAGE.grown(-1.2).corners)):
            pen.cut(*cut.line(span))


def honeycomb(pen: Pen, stage: int) -> None:
    if stage == 0:
        pen.paper(*_PAGE)
    rows = ((5.0, 12.2, 4), (11.0, 15.7, 4), (17.0, 12.2, 4)) if stage == 0 else ((11.0, 14, 4),)
    for top, left, count in rows:
        for index in range(count):
            x = left + 7 * index + (2.5 * index - 3.75 if stage == 2 else 0)
            pen.polygon(*hexagon(Rect(x, top, 7, 8), pointy=True))
            if stage == 1 and index:
                pen.cut((x, top + 0.5), (x, top + 7.5))
    if stage == 0:
        for first, y in ((0, 11), (1, 17)):
            pen.cut(*((12.2 + 3.5 * step, y + 2 * ((step + first) % 2)) for step in range(10)))


def circles(pen: Pen, stage: int) -> None:
    if stage < 2:
        pen.paper(*(_PAGE if stage == 0 else Rect(9, 11, 38, 8)))
    for y in (7, 15, 23) if stage == 0 else (15,):
        for index in range(4):
            x = 16 + 8 * index + (2 * index - 3 if stage == 2 else 0)
            pen.circle(x, y, 3.2, PIECE, CUT if stage == 1 else EDGE)
    for y in (11, 19) if stage == 0 else ():
        pen.cut((7, y), (49, y))


def tuckbox(pen: Pen, stage: int) -> None:
    if stage == 0:
        upper = [(11, 9), (11, 6), (14, 5.5), (15, 9), (15, 2), (16.5, 1), (25.5, 1), (27, 2), (27, 9)]
        upper += [(28, 5.5), (31, 6), (31, 9), (43, 9), (46, 10)]
        outline = [*upper, *((x, 30 - y) for x, y in reversed(upper))]
        pen.polygon(*outline)
        pen.patch(43, 10, 3, 10, GLUE)
        pen.cut(*outline, outline[0])
        for x in (15, 27, 31, 43):
            pen.fold((x, 9), (x, 21))
        for y, left, right in ((9, 11, 31), (21, 11, 31), (4, 15, 27), (26, 15, 27)):
            pen.fold((left, y), (right, y))
        return
    if stage == 1:
        pen.polygon((19, 9), (24, 5), (38, 5), (33, 9), fill=WHITE)
        pen.polygon((19, 9), (33, 9), (33, 27), (19, 27))
        pen.polygon((38, 5), (38, 23), (35, 24.5), (35, 8.5), fill=GLUE)
        pen.polygon((33, 9), (41, 11), (41, 28.5), (33, 27), fill=SHADED)
        pen.arrow((46, 19), (41, 6), -0.4)
        return
    pen.polygon((24, 9), (38, 9), (39, 3.5), (25, 3.5), fill=WHITE)
    pen.polygon((25, 3.5), (39, 3.5), (36, 1.2), (24, 1.2), fill=WHITE)
    pen.polygon((19, 12), (24, 9), (38, 9), (33, 12), fill=METAL)
    pen.box(19, 12, 14, 16.5)
    pen.polygon((33, 12), (38, 9), (38, 25.5), (33, 28.5), fill=SHADED)
    pen.arrow((21, 2), (16.5, 10), -0.4)


def standee(pen: Pen, stage: int) -> None:
    if stage == 0:
        pen.patch(8, 10, 40, 10)
        pen.patch(8, 10, 6, 10, GLUE)
        pen.cut(*Rect(8, 10, 40, 10).corners, (8, 10))
        for x in (14, 28, 42):
            pen.fold((x, 7), (x, 23))
    elif stage == 1:
        pen.line([(22, 27), (17, 23), (28, 4), (39, 23), (34, 27)], Stroke(SHADED, 1.0, join="round"))
        pen.line([(22, 27), (17, 23)], Stroke(GLUE, 1.0))
        pen.arrow((10, 17), (16, 17))
        pen.arrow((46, 17), (40, 17))
    else:
        pen.polygon((34, 3), (40, 23), (31, 27), fill=WHITE)
        pen.polygon((22, 3), (34, 3), (31, 27), (19, 27))
        pen.circle(27, 11, 2.2, SHADED)
        pen.polygon((24.5, 14.5), (28.7, 14.5), (29, 23), (22.3, 23), fill=SHADED)


def screen(pen: Pen, stage: int) -> None:
    if stage == 2:
        pen.polygon((12, 4), (18, 10), (18, 26), (12, 19), fill=SHADED)
        pen.polygon((44, 4), (38, 10), (38, 26), (44, 19), fill=SHADED)
        pen.box(18, 10, 20, 16)
        return
    if stage == 0:
        pen.paper(*_PAGE.grown(0.5))
    pen.shape(rect_path(Rect(11, 7, 34, 16)), PIECE, EDGE if stage else CUT)
    for x in (19, 37) if stage else ():
        pen.fold((x, 4), (x, 26))


def tiled(pen: Pen, stage: int) -> None:
    if stage == 0:
        pen.paper(18, 2, 20, 26)
        pen.patch(21, 5, 14, 18)
        pen.cut((21, 0.8), (21, 29.2))
        pen.cut((16, 5), (40, 5))
    elif stage == 1:
        pen.paper(7, 3, 21, 24)
        pen.patch(9, 5, 14, 20)
        pen.patch(23, 5, 3, 20, GLUE)
        for y in (8, 22):
            pen.polygon((23, y), (25, y - 1), (25, y + 1), fill=INK)
        pen.paper(34, 3, 16, 24)
        pen.patch(34.1, 5, 14, 20, SHADED)
        pen.arrow((40, 15), (25, 15), -0.2)
    else:
        pen.paper(*_PAGE)
        for index in range(4):
            pen.patch(12 + 16 * (index % 2), 5 + 10 * (index // 2), 16, 10, SHADED if index % 3 else PIECE)
        pen.cut(*Rect(12, 5, 32, 20).corners, (12, 5))


def sheet(pen: Pen, stage: int) -> None:
    if stage == 0:
        pen.paper(*_PAGE)
    for left in (11.5, 30.5) if stage == 0 else (21,):
        if stage:
            pen.paper(left - 0.5, 0.8, 19, 26)
            pen.paper(left - 2.5, 2.8, 19, 26)
        pen.patch(left, 5.5, 14, 3)
        for y in range(12, 27, 3):
            pen.line([(left, y), (left + 14, y)], Stroke(METAL, 0.3))
    if stage == 0:
        pen.cut((28, 0.8), (28, 29.2))


def saddle(pen: Pen, stage: int) -> None:
    if stage == 0:
        for drop, fill in ((9, PIECE), (4.5, WHITE), (0, WHITE)):
            pen.polygon((16, 5 + drop), (48, 5 + drop), (40, 17 + drop), (8, 17 + drop), fill=fill)
        pen.fold((33, 3.5), (23, 18.5))
    elif stage == 1:
        for inset, fill in ((0, PIECE), (1.6, WHITE), (3.2, WHITE)):
            for side in (-1, 1):
                x = 28 + side * (17 - inset)
                pen.polygon((28, 9), (x, 6 - inset), (x, 25 - inset), (28, 28), fill=fill)
        for y in (12, 22):
            pen.line([(28, y), (28, y + 3)], Stroke(INK, 0.9, cap="round"))
    else:
        _closed_book(pen)


def zine(pen: Pen, stage: int) -> None:
    if stage == 0:
        pen.paper(*_PAGE)
        pen.patch(37.5, 15, 9.4, 12.9)
        pen.fold((7, 15), (49, 15))
        for x in (18.5, 28, 37.5):
            pen.fold((x, 0.5), (x, 29.5))
    elif stage == 1:
        pen.paper(18.5, 2, 19, 26)
        pen.line([(18.5, 2), (18.5, 28)], Stroke(INK, 0.7))
        pen.fold((28, 2), (28, 28))
        pen.fold((28, 15), (37.5, 15))
        pen.cut((16.5, 15), (28, 15))
    elif stage == 2:
        pen.polygon((10, 9), (46, 9), (48, 20), (12, 20), fill=METAL)
        pen.polygon((10, 9), (46, 9), (44, 23), (8, 23), fill=WHITE)
        pen.cut((19, 9), (37, 9))
    elif stage == 3:
        pen.polygon((20, 10), (28, 5), (36, 10), (36, 22), (20, 22), fill=METAL)
        pen.paper(11, 10, 9, 12)
        pen.box(36, 10, 9, 12)
        pen.polygon((20, 10), (28, 15), (28, 27), (20, 22), fill=WHITE)
        pen.polygon((36, 10), (28, 15), (28, 27), (36, 22), fill=WHITE)
        pen.arrow((3, 16), (9, 16))
        pen.arrow((53, 16), (47, 16))
    elif stage == 4:
        for x, y, fill in ((33, 4, METAL), (16, 9, WHITE), (40, 9, PIECE), (23, 14, WHITE)):
            pen.polygon((28, 9), (x, y), (x, y + 14), (28, 23), fill=fill)
        pen.arrow((14, 6), (31, 2.5), 0.2)
    else:
        _closed_book(pen)


def by_hand(pen: Pen, stage: int) -> None:
    if stage == 1:
        pen.box(10, 5, 14, 20)
        pen.paper(32, 5, 14, 20)
        pen.arrow((20, 15), (37, 15), 0.45)
        return
    pen.paper(20, 2, 16, 9)
    pen.box(13, 10, 30, 11, METAL, 1.5)
    pen.polygon((20, 17), (36, 17), (39, 28), (17, 28), fill=SHADED if stage else PIECE)


def _closed_book(pen: Pen) -> None:
    pen.polygon((19, 4), (38, 2.5), (38, 26), (19, 27.5), fill=WHITE)
    pen.polygon((19, 4), (36, 4.6), (36, 28.3), (19, 27.5))
    pen.patch(23, 10, 9.5, 1.6, INK)
    pen.patch(24.5, 13, 6.5, 0.8, INK)
