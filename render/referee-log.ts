import { hasOneShip, type Rules } from '../game/rules.js';
import type { MatchNews, News } from '../machines/referee/events.js';

const DEEDS = {
  seated: 'joined',
  placed: 'placed a ship',
  left: 'left before the game began',
  away: 'lost the connection',
  back: 'resumed',
};

const CAUSES = { RESIGNED: ': the other resigned', LATE: ': the other ran out of time' };

function deed(news: MatchNews): string {
  if (news.kind === 'shot') return `fired at ${news.cell}: ${news.hit ? 'hit' : 'miss'}`;
  if (news.kind === 'volley')
    return `fired at ${news.shots.map(({ cell, result }) => `${cell}: ${result === 'miss' ? 'miss' : 'hit'}`).join(', ')}`;
  if (news.kind === 'refused') return `was refused a line: ${news.code}`;
  if (news.kind === 'won' && news.how === 'SUNK') return 'won';
  if (news.kind === 'won') return `won by forfeit${news.cause ? CAUSES[news.cause] : ''}`;
  return DEEDS[news.kind];
}

export function logLine(news: News): string {
  if ('match' in news) return `Match ${news.match}: player ${news.player} ${deed(news)}`;
  if (news.kind === 'listening') return `Listening on ${news.host}:${news.port}`;
  if (news.kind === 'attendance') return `People in the lounge: ${news.people}`;
  if (news.kind === 'exhausted')
    return 'Out of file descriptors: new connections are closed unseen. Raise ulimit -n.';
  return news.kind === 'turnedAway' ? `Turned a connection away: ${news.code}` : 'Shutting down';
}

export function invitationLine(rules: Rules, host: string, port: number): string {
  return `Players type: ${hasOneShip(rules) ? 'battleship-mini' : 'battleship play'} ${host} ${port}`;
}
