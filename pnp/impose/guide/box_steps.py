"""What start-here.pdf says and draws about two-piece boxes, their inserts, dice and folding boards."""

from pnp.core.color import WHITE
from pnp.core.face import Stroke
from pnp.core.geometry import Point, Rect, polygon_path
from pnp.impose.guide.pen import CUT, GLUE, INK, METAL, PIECE, SHADED, Pen
from pnp.impose.guide.steps import GLUE_STICK, RECIPES, Recipe

KNIFE, _, SCORER = RECIPES["tuckbox"].tools[:3]
_STRONG_GLUE = "White glue or double-sided tape"
_TAPE = "Strong tape"


def _open_box(pen: Pen, x: float, y: float, width: float, depth: float, bare: bool = False) -> None:
    """Seen from above and in front. (x, y) is the left end of the near rim."""
    near, far, right = (METAL, METAL, METAL) if bare else (PIECE, WHITE, SHADED)
    pen.polygon((x, y), (x + 8, y - 6), (x + 8 + width, y - 6), (x + width, y), fill=far)
    pen.line([(x + 8, y - 6), (x + 8, min(y, y - 6 + depth))])
    pen.box(x, y, width, depth, near)
    x += width
    pen.polygon((x, y), (x + 8, y - 6), (x + 8, y - 6 + depth), (x, y + depth), fill=right)


def _closed_box(pen: Pen, x: float, y: float, width: float, depth: float) -> None:
    _open_box(pen, x, y, width, depth)
    pen.polygon((x, y), (x + 8, y - 6), (x + 8 + width, y - 6), (x + width, y))


def _net(pen: Pen, inner: float, far_end: bool = True) -> None:
    """The floor, with a wall and an inner wall on each side and at each end."""
    out = 4 + inner
    pen.box(21 - out, 10, 14 + 2 * out, 10)
    pen.box(21, 10 - out, 14, 10 + (2 * out if far_end else out))
    for y in (6.5, 20.5) if far_end else (6.5,):
        for x in (18.5, 35):
            pen.shape(polygon_path(Rect(x, y, 2.5, 3).corners), GLUE, CUT)
    top: list[Point] = [(21, 10), (21 - out, 10), (21 - out, 20), (21, 20)]
    end: list[Point] = [(21, 6.5), (21, 10 - out), (35, 10 - out), (35, 6.5)]
    pen.patch(21.1, 10.2, 13.8, 9.6)
    for run in (top, [(56 - x, y) for x, y in top], end):
        pen.cut(*run)
    pen.cut(*([(x, 30 - y) for x, y in end] if far_end else [(21, 20), (35, 20)]))
    for x in (17, 21, 35, 39):
        pen.fold((x, 10), (x, 20))
    for y in (6, 10, 20, 24) if far_end else (6, 10):
        pen.fold((21, y), (35, y))


def _loose_wall(pen: Pen) -> None:
    pen.box(29, 5, 19, 20)
    pen.box(8, 5, 12, 20)
    pen.fold((14, 5), (14, 25))
    pen.polygon((20, 5), (23, 8), (23, 22), (20, 25), fill=GLUE)
    pen.arrow((24, 15), (31.5, 15))


def _corner_tabs(pen: Pen) -> None:
    pen.polygon((14, 14), (22, 8), (22, 2), (14, 8), fill=WHITE)
    pen.polygon((34, 14), (42, 8), (42, 2), (34, 8), fill=SHADED)
    pen.polygon((14, 22), (22, 16), (42, 16), (34, 22), fill=WHITE)
    pen.polygon((14, 14), (22, 8), (22, 16), (14, 22), fill=WHITE)
    pen.polygon((34, 14), (42, 8), (42, 16), (34, 22), fill=SHADED)
    pen.polygon((14, 22), (34, 22), (31, 28.5), (9, 28.5), fill=WHITE)
    for x, way in ((14, 1), (34, -1)):
        pen.polygon((x, 14), (x + 4 * way, 15), (x + 4 * way, 21), (x, 22), fill=GLUE)
    pen.arrow((37, 27), (27, 17.5), 0.3)


def _wall_section(pen: Pen, board: bool) -> None:
    """Cut through, to show the inner wall folding over."""
    paper = Stroke(SHADED, 0.9, join="round")
    if board:
        pen.line([(17.3, 10), (17.3, 23.7), (38.7, 23.7), (38.7, 10)], Stroke(METAL, 1.7))
    pen.line([(18.6, 16 if board else 23.5), (18.6, 9), (16, 9), (16, 25), (40, 25), (40, 9), (37, 2)], paper)
    pen.line([(39.1, 9.3), (36.1, 2.3)], Stroke(GLUE, 0.9))
    pen.arrow((34, 3), (35.5, 15), -0.45)


def _lid_on(pen: Pen) -> None:
    _open_box(pen, 13, 21, 21, 7.5)
    _closed_box(pen, 12.5, 7, 22, 5)
    pen.arrow((47, 7), (47, 18))


def folded_box(pen: Pen, stage: int) -> None:
    if stage == 0:
        _net(pen, 4)
    elif stage == 1:
        _loose_wall(pen)
    elif stage == 2:
        _corner_tabs(pen)
    elif stage == 3:
        _wall_section(pen, board=False)
    else:
        _lid_on(pen)


def wrapped_box(pen: Pen, stage: int) -> None:
    if stage == 0:
        pen.box(20, 9, 16, 12, METAL)
        for y in (2.5, 22.5):
            pen.box(20, y, 16, 5, METAL)
        for x in (13.5, 37.5):
            pen.box(x, 8, 5, 14, METAL)
    elif stage == 1:
        _open_box(pen, 13, 15, 22, 9, bare=True)
        pen.patch(13.2, 15.2, 2, 8.6, GLUE)
        pen.patch(33, 15.2, 2, 8.6, GLUE)
    elif stage == 2:
        _net(pen, 2)
    elif stage == 3:
        _loose_wall(pen)
    elif stage == 4:
        _wall_section(pen, board=True)
    else:
        _lid_on(pen)


def sections(pen: Pen, stage: int) -> None:
    if stage == 2:
        pen.box(12, 6, 32, 18)
        pen.line([(26, 6), (26, 24)])
        return
    for x in (7, 31):
        pen.box(x, 6, 18, 18)
        if stage == 0:
            pen.cut(*Rect(x, 6, 18, 18).corners, (x, 6))
    if stage == 1:
        pen.box(21, 6, 4, 18, GLUE)
        pen.arrow((36, 15), (24, 15))


def tray(pen: Pen, stage: int) -> None:
    if stage == 0:
        _net(pen, 4, far_end=False)
    elif stage == 1:
        _corner_tabs(pen)
    else:
        _wall_section(pen, board=False)


def divider(pen: Pen, stage: int) -> None:
    pen.box(20, 3, 16, 23, WHITE)
    pen.box(20, 3, 16, 3.5, SHADED)
    if stage == 0:
        pen.cut(*Rect(20, 3, 16, 23).corners, (20, 3))
    else:
        pen.box(21, 7, 16, 20, radius=1)


def die(pen: Pen, stage: int) -> None:
    if stage == 0:
        cross: list[Point] = [(14, 11.5), (21, 11.5), (21, 4.5), (28, 4.5), (28, 11.5), (42, 11.5)]
        cross += [(x, 30 - y) for x, y in reversed(cross)]
        tabs: list[Point] = [(12, 13.5), (14, 11.5), (21, 11.5), (19, 9.5), (19, 6.5), (23, 2.5), (26, 2.5)]
        tabs += [(30, 6.5), (30, 9.5), (28, 11.5), (42, 11.5)]
        tabs += [(x, 30 - y) for x, y in reversed(tabs)]
        pen.shape(polygon_path(tabs), GLUE, None)
        pen.shape(polygon_path(cross), PIECE, None)
        pen.cut(*tabs, tabs[0])
        pen.fold(*Rect(21, 4.5, 7, 21).corners, (21, 4.5))
        for x in (14, 35):
            pen.fold((x, 11.5), (x, 18.5))
        for y in (11.5, 18.5):
            pen.fold((21, y), (28, y))
    elif stage == 1:
        pen.polygon((25, 9), (39, 9), (41, 1), (27, 1), fill=WHITE)
        _open_box(pen, 17, 15, 14, 13.5)
        pen.polygon((17, 15), (31, 15), (31, 13), (21.5, 13), fill=GLUE)
        pen.arrow((22, 2.5), (16, 11), -0.4)
    else:
        _closed_box(pen, 17, 11, 14, 14)
        for step in range(3):
            pen.circle(20.5 + 3.5 * step, 14.5 + 3.5 * step, 1.2, INK)


def stickers(pen: Pen, stage: int) -> None:
    if stage == 0:
        for index in range(6):
            pen.box(12 + 11 * (index % 3), 5 + 11 * (index // 3), 9, 9, radius=1)
    else:
        _open_box(pen, 22, 11, 14, 14, bare=True)
        pen.polygon((22, 11), (30, 5), (44, 5), (36, 11), fill=METAL)
        pen.box(23.5, 12.5, 11, 11, radius=1)
        pen.arrow((10, 18), (20, 18))


def board_fold(pen: Pen, stage: int) -> None:
    if stage == 2:
        pen.polygon((12, 24), (30, 27), (42, 19), (24, 17))
        pen.polygon((30, 27), (42, 19), (37, 2), (24, 9), fill=SHADED)
        pen.arrow((21, 7), (14, 18), -0.4)
        return
    pen.box(10, 5, 36, 20, METAL if stage else PIECE)
    if stage:
        pen.patch(25.5, 5.2, 5, 19.6, GLUE)
        pen.cut((28, 3), (28, 27))
    else:
        pen.fold((28, 3), (28, 27))


_SCORE = "Score the dashed lines, then cut the solid ones. Crease each fold with the printed side out."
_LOOSE_WALL = "If a wall is a separate part, glue its flap behind the edge that it names, fold to edge."
_TABS = "Stand the walls up. Glue each corner tab inside the wall next to it."
_FOLD_IN = "Glue the blank side of each inner wall. Fold it over and down, and press it flat."

BOX_RECIPES = {
    "sections": Recipe(
        "Joining a box’s sections",
        sections,
        (
            "A part that is larger than the paper is in sections, such as A1 and A2. Cut them all out.",
            "Glue the marked strip. Lay the section that it names on top, so that the pictures meet.",
            "Let it dry under a book. Then use it as one part.",
        ),
        (KNIFE, _STRONG_GLUE),
    ),
    "folded-box": Recipe(
        "Making a two-piece box",
        folded_box,
        (
            _SCORE,
            _LOOSE_WALL,
            _TABS,
            _FOLD_IN,
            "Make the lid in the same way. Let both dry before you close the box.",
        ),
        (KNIFE, SCORER, _STRONG_GLUE),
    ),
    "wrapped-box": Recipe(
        "Making a box from board",
        wrapped_box,
        (
            "Cut the boards in the cutting list, five for the base and five for the lid.",
            "Glue the walls round the edge of the floor, not on top of it. Tape the corners.",
            "Cut out the wrap along the solid lines, and crease the dashed ones.",
            _LOOSE_WALL,
            "Glue the wrap to the floor, then to the walls with tabs, then to the others. Turn the edges in.",
            "Cover the lid in the same way. Let both dry before you close the box.",
        ),
        (KNIFE, _STRONG_GLUE, _TAPE, "Chipboard or greyboard, as in the cutting list"),
    ),
    "tray": Recipe("Making a tray", tray, (_SCORE, _TABS, _FOLD_IN), (KNIFE, SCORER, _STRONG_GLUE)),
    "divider": Recipe(
        "Dividers",
        divider,
        ("Cut each one out along its solid line.", "Lay it under its cards, with the label standing out."),
        (KNIFE,),
    ),
    "die": Recipe(
        "Folding a die",
        die,
        (
            _SCORE,
            "Fold it into a cube, and glue the tabs inside. Close the face without tabs last.",
            "Let it dry before you roll it. Use glue thinly and evenly, or it will favour one face.",
        ),
        (KNIFE, SCORER, GLUE_STICK),
    ),
    "stickers": Recipe(
        "Putting stickers on a die",
        stickers,
        (
            "Cut out each die’s six stickers, and snip their corners round.",
            "Stick the first opposite the sixth, and the second opposite the fifth. Add the other two.",
        ),
        ("A blank die for each six stickers",),
    ),
    "board-fold": Recipe(
        "Making a board fold",
        board_fold,
        (
            "On paper or card, score each faint dashed line and crease it.",
            "On board, cut through each line instead. Tape the pieces behind, the board’s thickness apart.",
            "Fold it with the tape inside. Where two folds cross, leave one of the four joins open.",
        ),
        (SCORER, _TAPE),
    ),
}
