import type { MatchNews, News } from '../machines/referee/events.js';

const DEEDS = {
  seated: 'joined',
  placed: 'placed a ship',
  left: 'left before an opponent came',
  away: 'lost the connection',
  back: 'resumed',
};

function deed(news: MatchNews): string {
  if (news.kind === 'shot') return `fired at ${news.cell}: ${news.hit ? 'hit' : 'miss'}`;
  if (news.kind === 'refused') return `was refused a line: ${news.code}`;
  if (news.kind === 'won') return news.how === 'SUNK' ? 'won' : 'won by forfeit';
  return DEEDS[news.kind];
}

export function logLine(news: News): string {
  if ('match' in news) return `Match ${news.match}: player ${news.player} ${deed(news)}`;
  if (news.kind === 'listening') return `Listening on ${news.host}:${news.port}`;
  if (news.kind === 'exhausted')
    return 'Out of file descriptors: new connections are closed unseen. Raise ulimit -n.';
  return news.kind === 'turnedAway' ? `Turned a connection away: ${news.code}` : 'Shutting down';
}

export function invitationLine(host: string, port: number): string {
  return `Players type: battleship-mini ${host} ${port}`;
}
