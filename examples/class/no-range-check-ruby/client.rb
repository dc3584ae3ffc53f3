# Its faults: it crashes on a cell that is off the grid, and it shows only the opponent's grid.
require 'socket'

WINDOW_SECONDS = 30
ROWS = ('A'..'J').to_a
SHIPS = { 'Aircraft Carrier' => 5, 'Battleship' => 4, 'Cruiser' => 3, 'Submarine' => 3, 'Patrol Boat' => 2 }

def find_opponent(address, port)
  udp = UDPSocket.new
  %i[REUSEADDR BROADCAST].each { |option| udp.setsockopt(:SOCKET, option, true) }
  udp.bind('0.0.0.0', port)
  server = ours = nil
  loop do
    deadline = Time.now + WINDOW_SECONDS
    while (ready = IO.select([udp, server].compact, nil, nil, [deadline - Time.now, 0].max))
      return [server.accept, true] if ready[0].include?(server)

      text, sender = udp.recvfrom(1024)
      return [TCPSocket.new(sender[3], $1), false] if text != ours && text =~ /\ANEW PLAYER:(\d+)/
    end
    server ||= TCPServer.new('0.0.0.0', rand(5000..6000))
    udp.send(ours = "NEW PLAYER:#{server.addr[1]}", 0, address, port)
  end
end

def place_fleet
  SHIPS.each_with_object({}) do |(name, length), fleet|
    line, start, is_across = rand(10), rand(11 - length), rand < 0.5
    cells = (start...start + length).map { |at| is_across ? "#{ROWS[line]}#{at + 1}" : "#{ROWS[at]}#{line + 1}" }
    redo if fleet.values.flatten.intersect?(cells)
    fleet[name] = cells
  end
end

def answer(fleet, fired, cell)
  name, cells = fleet.find { |_, own| own.include?(cell) }
  is_repeat = fired.include?(cell)
  fired << cell
  return "MISS:#{cell}" unless name
  return "HIT:#{cell}" if is_repeat || (cells - fired).any?

  "#{(fleet.values.flatten - fired).any? ? 'SUNK' : 'GAME OVER'}:#{cell}:#{name}"
end

wire, is_my_turn = find_opponent(ARGV[0], ARGV[1].to_i)
fleet, fired, waters = place_fleet, [], Array.new(10) { ['-'] * 10 }
loop do
  if is_my_turn
    waters.each { |row| p row }
    print 'Your move: '
    cell = $stdin.gets.strip
    row = waters[ROWS.index(cell[0])]
    wire.puts "FIRE:#{cell}"
    reply = wire.gets.strip
    row[cell[1..].to_i - 1] = reply[0]
  else
    wire.puts(reply = answer(fleet, fired, wire.gets.strip[5..]))
  end
  puts "#{is_my_turn ? 'You' : 'They'}: #{reply}"
  break if reply.start_with?('GAME OVER')

  is_my_turn = !is_my_turn
end
