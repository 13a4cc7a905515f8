"""The colours of the faces in export_games.py."""

RED, GREEN, BLUE, YELLOW, WHITE = (200, 30, 30), (30, 160, 60), (40, 70, 190), (240, 220, 40), (255, 255, 255)
