import type { MatchNews, News } from '../machines/referee/events.js';

function matchLine(news: MatchNews): string {
  switch (news.kind) {
    case 'shot':
      return `fired at ${news.cell}: ${news.hit ? 'hit' : 'miss'}`;
    case 'seated':
      return 'joined';
    case 'placed':
      return 'placed a ship';
    case 'refused':
      return `was refused a line: ${news.code}`;
    case 'left':
      return 'left before an opponent came';
    case 'away':
      return 'lost the connection';
    case 'back':
      return 'resumed';
    case 'won':
      return news.how === 'SUNK' ? 'won' : 'won by forfeit';
  }
}

export function logLine(news: News): string {
  switch (news.kind) {
    case 'listening':
      return `Listening on ${news.host}:${news.port}`;
    case 'turnedAway':
      return `Turned a connection away: ${news.code}`;
    case 'shutdown':
      return 'Shutting down';
    default:
      return `Match ${news.match}: player ${news.player} ${matchLine(news)}`;
  }
}
