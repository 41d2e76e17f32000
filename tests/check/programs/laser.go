// Laser, breadth first over rays.
package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var rows, cols int
	fmt.Fscan(in, &cols, &rows)
	room := make([]string, rows)
	var ends [][2]int
	for r := range room {
		fmt.Fscan(in, &room[r])
		for c, symbol := range room[r] {
			if symbol == 'C' {
				ends = append(ends, [2]int{r, c})
			}
		}
	}
	var runs [100][100]int
	runs[ends[0][0]][ends[0][1]] = 1
	for sources := [][2]int{ends[0]}; len(sources) > 0; sources = sources[1:] {
		row, col := sources[0][0], sources[0][1]
		for _, step := range [][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
			r, c := row+step[0], col+step[1]
			for ; r >= 0 && r < rows && c >= 0 && c < cols && room[r][c] != '*'; r, c = r+step[0], c+step[1] {
				if runs[r][c] == 0 {
					runs[r][c] = runs[row][col] + 1
					sources = append(sources, [2]int{r, c})
				}
			}
		}
	}
	fmt.Println(runs[ends[1][0]][ends[1][1]] - 2)
}
