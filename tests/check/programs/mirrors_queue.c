/* Mirrors, first in, first out: a state is queued again whenever its cost falls. */
#include <stdio.h>
#include <string.h>

static const int DR[] = {-1, 0, 1, 0}, DC[] = {0, 1, 0, -1};
static char room[50][51];
static int n, tail, best[50][50][4];
static struct beam { int r, c, d, cost; } queue[1 << 20];

static void move(struct beam from, int d, int cost) {
    int r = from.r + DR[d], c = from.c + DC[d];
    if (r < 0 || r >= n || c < 0 || c >= n || room[r][c] == '*') return;
    if (cost >= best[r][c][d]) return;
    best[r][c][d] = cost;
    queue[tail++] = (struct beam){r, c, d, cost};
}

int main(void) {
    int door = 0, answer = 1 << 20;
    if (scanf("%d", &n) != 1) return 1;
    for (int r = 0; r < n; r++)
        if (scanf("%s", room[r]) != 1) return 1;
    memset(best, 0x3F, sizeof best);
    while (room[door / n][door % n] != '#') door++;
    room[door / n][door % n] = '*';
    for (int d = 0; d < 4; d++) move((struct beam){door / n, door % n, d, 0}, d, 0);
    for (int head = 0; head < tail; head++) {
        struct beam at = queue[head];
        if (room[at.r][at.c] == '#' && at.cost < answer) answer = at.cost;
        move(at, at.d, at.cost);
        if (room[at.r][at.c] != '!') continue;
        move(at, (at.d + 1) % 4, at.cost + 1);
        move(at, (at.d + 3) % 4, at.cost + 1);
    }
    printf("%d\n", answer);
    return 0;
}
