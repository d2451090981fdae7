"""Holds a seat in a network game, and plays at random. docs/bots.md lists the lines that it reads.

Run it with the command that joins the game: python3 bot.py tictactoe join INVITATION --name Bot
"""

import random
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator

AGREES_TO = {"R", "swap", "new"}


def answers(lines: Iterable[str]) -> Iterator[str]:
    """What to type, for the lines that the game prints."""
    size = 0
    taken: set[tuple[int, int]] = set()
    has_listed_moves = False
    for line in lines:
        if re.fullmatch(r"   [\d ]+", line):  # the numbers above the board
            size = int(line.split()[-1])
        elif move := re.fullmatch(r"\d+\. [A-Z] (\d+) (\d+)", line):
            taken.add((int(move[1]), int(move[2])))
        elif request := re.fullmatch(r'(?!.* says: ).* Type "(.*)" to agree, or "no"\.', line):
            yield request[1] if request[1] in AGREES_TO else "no"
        elif line.startswith(("You play ", "Waiting for ")):
            has_listed_moves = False
        elif line.startswith("Enter row and column"):
            # Asking for the moves on each turn also covers a late start, an undo and a lost link.
            if has_listed_moves:
                cells = [(i // size + 1, i % size + 1) for i in range(size * size)]
                row, column = random.choice([cell for cell in cells if cell not in taken])
                yield f"{row} {column}"
            else:
                taken.clear()
                yield "moves"
            has_listed_moves = not has_listed_moves


def main() -> int:
    pipe = subprocess.PIPE
    with subprocess.Popen(sys.argv[1:], stdin=pipe, stdout=pipe, encoding="utf-8") as game:
        assert game.stdin and game.stdout
        for answer in answers(echo(line) for line in game.stdout):
            print(answer, file=game.stdin, flush=True)
    return game.returncode


def echo(line: str) -> str:
    print(line, end="", flush=True)
    return line.rstrip("\n")


if __name__ == "__main__":
    sys.exit(main())
