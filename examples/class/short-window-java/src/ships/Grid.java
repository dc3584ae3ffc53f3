package ships;

import java.util.*;

class Grid {
  static final Map<String, Integer> SHIPS =
      Map.of("Aircraft Carrier", 5, "Battleship", 4, "Cruiser", 3, "Submarine", 3, "Patrol Boat", 2);

  final Map<String, String> afloat = new HashMap<>();
  final Map<String, Character> marks = new HashMap<>();

  static String cell(int row, int column) {
    return (char) ('A' + row) + "" + (column + 1);
  }

  static Grid withFleet() {
    Grid grid = new Grid();
    Random random = new Random();
    SHIPS.forEach((name, length) -> {
      List<String> cells = new ArrayList<>();
      while (cells.isEmpty() || !Collections.disjoint(cells, grid.afloat.keySet())) {
        cells.clear();
        int line = random.nextInt(10), start = random.nextInt(11 - length);
        boolean isAcross = random.nextBoolean();
        for (int at = start; at < start + length; at++) cells.add(isAcross ? cell(line, at) : cell(at, line));
      }
      for (String cell : cells) grid.afloat.put(cell, name);
    });
    return grid;
  }

  String answer(String cell) {
    String ship = afloat.remove(cell);
    if (ship == null) return (marks.getOrDefault(cell, ' ') == 'X' ? "HIT:" : "MISS:") + cell;
    if (afloat.containsValue(ship)) return "HIT:" + cell;
    return (afloat.isEmpty() ? "GAME OVER:" : "SUNK:") + cell + ":" + ship;
  }

  void mark(String answer) {
    marks.put(answer.split(":")[1], answer.startsWith("MISS") ? 'O' : 'X');
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    for (int row = 0; row < 10; row++) {
      text.append((char) ('A' + row)).append(" |");
      for (int column = 0; column < 10; column++) {
        String cell = cell(row, column);
        text.append(marks.getOrDefault(cell, afloat.containsKey(cell) ? 'S' : ' ')).append('|');
      }
      text.append("\n  ").append("+-".repeat(10)).append("+\n");
    }
    return text.toString();
  }
}
