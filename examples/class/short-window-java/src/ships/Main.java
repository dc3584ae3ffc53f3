package ships;

import java.io.*;
import java.net.*;
import java.util.*;

/** Its fault: it listens for 3 seconds, and not for 30. */
public class Main {
  static final int WINDOW_MS = 3000;
  static final Scanner KEYBOARD = new Scanner(System.in);

  public static void main(String[] args) throws IOException {
    int port = Integer.parseInt(args[1]);
    DatagramSocket udp = new DatagramSocket(null);
    udp.setReuseAddress(true);
    udp.bind(new InetSocketAddress(port));
    udp.setSoTimeout(100);
    ServerSocket server = null;
    String ours = "";
    while (true) {
      for (long end = System.currentTimeMillis() + WINDOW_MS; System.currentTimeMillis() < end; ) {
        try {
          DatagramPacket packet = new DatagramPacket(new byte[1024], 1024);
          udp.receive(packet);
          String text = new String(packet.getData(), 0, packet.getLength()).trim();
          if (text.equals(ours) || !text.matches("NEW PLAYER:\\d{4}")) continue;
          play(new Socket(packet.getAddress(), Integer.parseInt(text.substring(11))), false);
        } catch (SocketTimeoutException silence) {
          try {
            if (server != null) play(server.accept(), true);
          } catch (SocketTimeoutException nobody) {
            // Listen again.
          }
        }
      }
      if (server == null) server = new ServerSocket(5000 + new Random().nextInt(1001));
      server.setSoTimeout(1);
      ours = "NEW PLAYER:" + server.getLocalPort();
      udp.send(new DatagramPacket(ours.getBytes(), ours.length(), InetAddress.getByName(args[0]), port));
    }
  }

  static void play(Socket socket, boolean isMyTurn) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream()));
    PrintWriter out = new PrintWriter(socket.getOutputStream(), true);
    Grid mine = Grid.withFleet();
    Grid theirs = new Grid();
    for (String answer = ""; !answer.startsWith("GAME OVER"); isMyTurn = !isMyTurn) {
      System.out.print("Yours\n" + mine + "Theirs\n" + theirs);
      if (isMyTurn) {
        out.println("FIRE:" + ask());
        answer = in.readLine();
      } else {
        answer = mine.answer(in.readLine().substring(5));
        out.println(answer);
      }
      (isMyTurn ? theirs : mine).mark(answer);
      System.out.println((isMyTurn ? "You: " : "Opponent: ") + answer);
    }
    System.exit(0);
  }

  static String ask() {
    while (true) {
      System.out.print("Cell> ");
      String cell = KEYBOARD.nextLine().trim().toUpperCase();
      if (cell.matches("[A-J](10|[1-9])")) return cell;
    }
  }
}
