"""Mirrors, breadth first over rays."""

import sys


def main() -> int:
    size, *room = sys.stdin.read().split()
    side = int(size)
    start, goal = [(r, c) for r in range(side) for c in range(side) if room[r][c] == "#"]
    seen = {start: 0}
    sources = [(start, 0)]
    for (row, col), cost in sources:
        for down, right in (0, 1), (1, 0), (0, -1), (-1, 0):
            r, c = row + down, col + right
            while 0 <= r < side and 0 <= c < side and room[r][c] != "*":
                if (r, c) == goal:
                    return cost
                if room[r][c] == "!" and (r, c) not in seen:
                    seen[r, c] = cost
                    sources.append(((r, c), cost + 1))
                r, c = r + down, c + right
    return -1


print(main())
