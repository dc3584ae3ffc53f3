"""A bot for every rule set: it hunts at random, and fires next to its hits.

battleship tournament "python3 examples/wire-bot.py" normal
"""
import os
import random
import sys

FLEET = {"Aircraft Carrier": 5, "Battleship": 4, "Cruiser": 3, "Submarine": 3, "Patrol Boat": 2}

random.seed(os.environ.get("BATTLESHIP_SEED"))  # So that --seed repeats its games.


def name(cell):
    return "ABCDEFGHIJ"[cell[0]] + str(cell[1] + 1)


def send(*fields):
    print(":".join(fields), flush=True)  # Without the flush, the referee never sees the line.


for line in sys.stdin:
    word, *fields = line.strip().split(":")
    if word == "RULES":
        size, fleet = (4, {"": 3}) if fields[0] == "mini" else (10, FLEET)
        targets = [(row, column) for row in range(size) for column in range(size)]
        random.shuffle(targets)
    elif word == "SEAT":
        me = fields[0]
        # Each ship has a row to itself, so none overlap.
        for (ship, length), row in zip(fleet.items(), random.sample(range(size), len(fleet))):
            start = random.randrange(size - length + 1)
            cells = [name((row, start + step)) for step in range(length)]
            send("PLACE", *([ship] if ship else []), *cells)
    elif word == "TURN" and fields[0] == me:
        shots = int(fields[1]) if len(fields) > 1 else 1
        send("FIRE", *(name(targets.pop(0)) for _ in range(shots)))
    elif word == "HIT" and fields[0] == me:
        row, column = ord(fields[1][0]) - ord("A"), int(fields[1][1:]) - 1
        targets.sort(key=lambda cell: abs(cell[0] - row) + abs(cell[1] - column) != 1)
