// Its fault: it crashes on an empty line. It builds with Mono and with .NET.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading;

class Peer {
  const int WINDOW_SECONDS = 30;
  static readonly Random Dice = new Random(Guid.NewGuid().GetHashCode());
  static readonly Dictionary<string, int> Ships = new Dictionary<string, int> {
    { "Aircraft Carrier", 5 }, { "Battleship", 4 }, { "Cruiser", 3 }, { "Submarine", 3 }, { "Patrol Boat", 2 },
  };

  static string CellAt(int row, int column) => $"{"ABCDEFGHIJ"[row]}{column + 1}";

  static void Main(string[] args) {
    var everyone = new IPEndPoint(IPAddress.Parse(args[0]), int.Parse(args[1]));
    var udp = new UdpClient { EnableBroadcast = true };
    udp.Client.SetSocketOption(SocketOptionLevel.Socket, SocketOptionName.ReuseAddress, true);
    udp.Client.Bind(new IPEndPoint(IPAddress.Any, everyone.Port));
    TcpListener server = null;
    var ours = "";
    while (true) {
      for (var end = DateTime.UtcNow.AddSeconds(WINDOW_SECONDS); DateTime.UtcNow < end; Thread.Sleep(20)) {
        if (server != null && server.Pending()) Play(server.AcceptTcpClient(), true);
        if (udp.Available == 0) continue;
        IPEndPoint sender = null;
        var text = Encoding.ASCII.GetString(udp.Receive(ref sender));
        if (text == ours || !Regex.IsMatch(text, @"^NEW PLAYER:\d{4}$")) continue;
        Play(new TcpClient(sender.Address.ToString(), int.Parse(text.Substring(11))), false);
      }
      if (server == null) {
        var port = Dice.Next(5000, 6001);
        server = new TcpListener(IPAddress.Any, port);
        server.Start();
        ours = $"NEW PLAYER:{port}";
      }
      udp.Send(Encoding.ASCII.GetBytes(ours), ours.Length, everyone);
    }
  }

  static Dictionary<string, string> PlaceFleet() {
    var fleet = new Dictionary<string, string>();
    foreach (var ship in Ships) {
      while (!fleet.ContainsValue(ship.Key)) {
        int line = Dice.Next(10), start = Dice.Next(11 - ship.Value), way = Dice.Next(2);
        var cells = Enumerable.Range(start, ship.Value).Select(at => way == 0 ? CellAt(line, at) : CellAt(at, line));
        if (cells.Any(fleet.ContainsKey)) continue;
        foreach (var cell in cells) fleet[cell] = ship.Key;
      }
    }
    return fleet;
  }

  static string Ask() {
    while (true) {
      Console.Write("Fire at: ");
      var cell = Console.ReadLine();
      if (char.IsLetter(cell[0]) && Regex.IsMatch(cell, "^[A-J](10|[1-9])$")) return cell;
    }
  }

  static void Draw(Dictionary<string, char> grid) {
    for (var row = 0; row < 10; row++) {
      var cells = Enumerable.Range(0, 10).Select(column => CellAt(row, column));
      Console.WriteLine(string.Join(" ", cells.Select(cell => grid.ContainsKey(cell) ? grid[cell] : '.')));
    }
    Console.WriteLine();
  }

  static void Play(TcpClient connection, bool isMyTurn) {
    var reader = new StreamReader(connection.GetStream());
    var writer = new StreamWriter(connection.GetStream()) { AutoFlush = true, NewLine = "\n" };
    var afloat = PlaceFleet();
    var mine = afloat.Keys.ToDictionary(cell => cell, cell => '#');
    var theirs = new Dictionary<string, char>();
    for (var answer = ""; !answer.StartsWith("GAME OVER"); isMyTurn = !isMyTurn) {
      Draw(mine);
      Draw(theirs);
      if (isMyTurn) {
        writer.WriteLine("FIRE:" + Ask());
        answer = reader.ReadLine();
      } else {
        string cell = reader.ReadLine().Substring(5), ship;
        var isNewHit = afloat.TryGetValue(cell, out ship);
        afloat.Remove(cell);
        if (isNewHit && !afloat.ContainsValue(ship)) answer = $"{(afloat.Count > 0 ? "SUNK" : "GAME OVER")}:{cell}:{ship}";
        else answer = $"{(mine.ContainsKey(cell) && mine[cell] != 'o' ? "HIT" : "MISS")}:{cell}";
        writer.WriteLine(answer);
      }
      (isMyTurn ? theirs : mine)[answer.Split(':')[1]] = answer.StartsWith("MISS") ? 'o' : 'X';
      Console.WriteLine((isMyTurn ? "You: " : "Opponent: ") + answer);
    }
    Environment.Exit(0);
  }
}
