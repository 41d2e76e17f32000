"""Swans, with a union-find over every cell. Right, but too slow for the largest lakes."""

import sys

Cell = tuple[int, int]
_, _, *lake = sys.stdin.read().split()
ice = {(r, c) for r, row in enumerate(lake) for c, symbol in enumerate(row) if symbol == "X"}
swans = [(r, c) for r, row in enumerate(lake) for c, symbol in enumerate(row) if symbol == "L"]
shore = [(r, c) for r, row in enumerate(lake) for c, symbol in enumerate(row) if symbol != "X"]
parent: dict[Cell, Cell] = {}


def find(cell: Cell) -> Cell:
    while parent[cell] != cell:
        parent[cell] = parent[parent[cell]]
        cell = parent[cell]
    return cell


def beside(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + right) for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0))]


day = 0
while True:
    for cell in shore:
        parent[cell] = cell
        for near in beside(cell):
            if near in parent:
                parent[find(cell)] = find(near)
    if find(swans[0]) == find(swans[1]):
        break
    shore = list({near for cell in shore for near in beside(cell) if near in ice})
    ice.difference_update(shore)
    day += 1
print(day)
