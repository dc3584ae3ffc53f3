/* Its fault: it announces to 255.255.255.255, whatever address it is given.
   It also keeps its UDP port to itself, and never flushes its output. Neither costs a mark. */
#include <arpa/inet.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define WINDOW_SECONDS 30

static const char *names[] = {"Aircraft Carrier", "Battleship", "Cruiser", "Submarine", "Patrol Boat"};
static int unhurt[] = {5, 4, 3, 3, 2}, afloat = 5;
/* A digit is a ship's number. */
static char mine[100], theirs[100];

static long now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static int bound(int type, int port) {
  struct sockaddr_in at = {AF_INET, htons(port)};
  int fd = socket(AF_INET, type, 0);
  return bind(fd, (struct sockaddr *)&at, sizeof at) == 0 ? fd : -1;
}

static int find_opponent(int port, int *is_my_turn) {
  struct pollfd fds[] = {{bound(SOCK_DGRAM, port), POLLIN}, {-1, POLLIN}};
  int yes = 1, ours = 0, heard;
  setsockopt(fds[0].fd, SOL_SOCKET, SO_BROADCAST, &yes, sizeof yes);
  for (;;) {
    char text[64] = "";
    struct sockaddr_in peer;
    socklen_t size = sizeof peer;
    for (long left, end = now_ms() + WINDOW_SECONDS * 1000; (left = end - now_ms()) > 0;) {
      if (poll(fds, 2, left) <= 0) continue;
      if ((*is_my_turn = fds[1].revents)) return accept(fds[1].fd, NULL, NULL);
      memset(text, 0, sizeof text);
      recvfrom(fds[0].fd, text, sizeof text - 1, 0, (struct sockaddr *)&peer, &size);
      if (sscanf(text, "NEW PLAYER:%d", &heard) != 1 || heard == ours) continue;
      int fd = socket(AF_INET, SOCK_STREAM, 0);
      peer.sin_port = htons(heard);
      if (connect(fd, (struct sockaddr *)&peer, size) == 0) return fd;
    }
    while (fds[1].fd < 0) fds[1].fd = bound(SOCK_STREAM, ours = 5000 + rand() % 1001);
    listen(fds[1].fd, 1);
    peer = (struct sockaddr_in){AF_INET, htons(port), {INADDR_BROADCAST}};
    sendto(fds[0].fd, text, sprintf(text, "NEW PLAYER:%d", ours), 0, (struct sockaddr *)&peer, size);
  }
}

static void place(int ship) {
  for (;;) {
    int step = rand() % 2 ? 1 : 10, length = unhurt[ship], clear = 0;
    int start = rand() % (11 - length) * step + rand() % 10 * (10 / step);
    while (clear < length && mine[start + clear * step] == '.') clear++;
    if (clear < length) continue;
    while (clear--) mine[start + clear * step] = '0' + ship;
    return;
  }
}

/* The index of a cell such as B7, or -1. */
static int square(const char *cell) {
  int column = cell[0] ? atoi(cell + 1) : 0;
  return cell[0] >= 'A' && cell[0] <= 'J' && column >= 1 && column <= 10 ? (cell[0] - 'A') * 10 + column - 1 : -1;
}

static void answer(int at, char *line) {
  int ship = mine[at] - '0', is_fresh = ship >= 0 && ship < 5, sinks = is_fresh && --unhurt[ship] == 0;
  mine[at] = is_fresh || mine[at] == 'X' ? 'X' : 'o';
  const char *word = sinks ? (--afloat ? "SUNK" : "GAME OVER") : mine[at] == 'X' ? "HIT" : "MISS";
  sprintf(line, "%s:%c%d%s%s\n", word, 'A' + at / 10, at % 10 + 1, sinks ? ":" : "", sinks ? names[ship] : "");
}

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  srand(now_ms());
  int is_my_turn, fd = find_opponent(atoi(argv[2]), &is_my_turn);
  FILE *wire = fdopen(fd, "r");
  memset(mine, '.', 100);
  memset(theirs, '.', 100);
  for (int ship = 0; ship < 5; ship++) place(ship);
  for (char line[80] = ""; line[0] != 'G'; is_my_turn = !is_my_turn) {
    for (int row = 0; row < 10; row++) printf("%.10s    %.10s\n", mine + row * 10, theirs + row * 10);
    if (is_my_turn) {
      int at = -1;
      while (at < 0 && printf("Target? ") && fgets(line, sizeof line, stdin)) at = square(line);
      if (at < 0) return 1;
      dprintf(fd, "FIRE:%c%d\n", 'A' + at / 10, at % 10 + 1);
      if (!fgets(line, sizeof line, wire)) return 1;
      theirs[at] = line[0] == 'M' ? 'o' : 'X';
    } else {
      if (!fgets(line, sizeof line, wire) || square(line + 5) < 0) return 1;
      answer(square(line + 5), line);
      dprintf(fd, "%s", line);
    }
    printf("%s shot: %s", is_my_turn ? "Your" : "Their", line);
  }
  return 0;
}
