"""A correct client: python3 battleship.py <broadcast address> <port>"""
import random
import re
import select
import socket
import sys
import time

WINDOW_SECONDS = 30
ROWS = "ABCDEFGHIJ"
SHIPS = {"Aircraft Carrier": 5, "Battleship": 4, "Cruiser": 3, "Submarine": 3, "Patrol Boat": 2}


def open_game_port():
    while True:
        try:
            return socket.create_server(("", random.randint(5000, 6000)))
        except OSError:
            pass


def find_opponent(address, port):
    """Returns the connection, and whether we fire first."""
    udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    udp.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    udp.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
    udp.bind(("", port))
    server, ours = None, None
    while True:
        end = time.monotonic() + WINDOW_SECONDS
        while (left := end - time.monotonic()) > 0:
            ready, _, _ = select.select([udp, server] if server else [udp], [], [], left)
            if server in ready:
                return server.accept()[0], True
            if ready:
                datagram, (host, _) = udp.recvfrom(1024)
                heard = re.fullmatch(rb"NEW PLAYER:(\d+)\s*", datagram)
                if heard and datagram != ours:
                    return socket.create_connection((host, int(heard[1]))), False
        server = server or open_game_port()
        ours = b"NEW PLAYER:%d" % server.getsockname()[1]
        udp.sendto(ours, (address, port))


def place_fleet():
    fleet = {}
    for name, length in SHIPS.items():
        while name not in fleet.values():
            line, start = random.randrange(10), random.randrange(11 - length)
            places = [(line, start + step) for step in range(length)]
            if random.random() < 0.5:
                places = [(row, column) for column, row in places]
            cells = [f"{ROWS[row]}{column + 1}" for row, column in places]
            if not any(cell in fleet for cell in cells):
                fleet.update(dict.fromkeys(cells, name))
    return fleet


def draw(mine, theirs):
    print("  Your fleet              Their waters")
    for row in ROWS:
        sides = [" ".join(grid.get(f"{row}{n}", "~") for n in range(1, 11)) for grid in (mine, theirs)]
        print(f"{row} {sides[0]}   {row} {sides[1]}")


def ask(theirs):
    while True:
        cell = input("Fire at: ").strip().upper()
        if re.fullmatch(r"[A-J](10|[1-9])", cell) and cell not in theirs:
            return cell
        print("Give a new cell from A1 to J10.")


def play(connection, is_my_turn):
    wire = connection.makefile("rw", newline="\n")
    afloat = place_fleet()
    mine, theirs = dict.fromkeys(afloat, "#"), {}
    verdict = ""
    while verdict != "GAME OVER":
        draw(mine, theirs)
        if is_my_turn:
            cell = ask(theirs)
            print(f"FIRE:{cell}", file=wire, flush=True)
            verdict = wire.readline().split(":")[0]
        else:
            cell = wire.readline().strip().split(":")[1]
            ship = afloat.pop(cell, None)
            if ship and ship not in afloat.values():
                verdict = "SUNK" if afloat else "GAME OVER"
                print(f"{verdict}:{cell}:{ship}", file=wire, flush=True)
            else:
                verdict = "HIT" if mine.get(cell) in ("#", "X") else "MISS"
                print(f"{verdict}:{cell}", file=wire, flush=True)
        (theirs if is_my_turn else mine)[cell] = "o" if verdict == "MISS" else "X"
        print(f"{'Your' if is_my_turn else 'Their'} shot at {cell}: {verdict.lower()}")
        is_my_turn = not is_my_turn


if __name__ == "__main__":
    play(*find_opponent(sys.argv[1], int(sys.argv[2])))
