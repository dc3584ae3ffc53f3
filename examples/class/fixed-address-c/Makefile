battleship: battleship.c
	$(CC) -Wall -o $@ $<
