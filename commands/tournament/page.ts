// A contest on one page, for the class.
import { html, page, pre } from '../../check/grade/output/html.js';
import type { Contest, GameReport, Named } from '../../game/contest.js';
import { required } from '../../game/result.js';
import { count, legibleLine, sentence } from '../../game/text.js';
import { RESIGNED } from '../../io/processes/bot.js';
import {
  countColumns,
  eloText,
  forfeitLines,
  headline,
  rowNameOf,
  ranked,
  scoresOf,
  verdictLines,
  type Ranked,
  type Standings,
} from '../../render/tournament.js';
import type { Evidence } from './entrants.js';

export const LOST = 'lost';
const TICK_STEPS = [10, 20, 50, 100, 200, 500, 1000, 2000];
const MOST_TICKS = 10;

const STYLE = `
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
tbody th { font-weight: normal; min-width: 8rem; max-width: 20rem; overflow-wrap: anywhere }
tbody tr:hover { background: #8882 }
.standings { width: 100%; max-width: 75rem } .standings td, .standings th { vertical-align: middle }
.standings .plot { width: 40%; min-width: 16rem; padding: 0 1.5rem }
.plot svg { display: block; width: 100%; height: 1.8rem; overflow: visible }
.plot text { fill: currentColor; font-size: .75rem; font-weight: normal; text-anchor: middle }
.tick { stroke: #8884 } .interval { stroke: #27c; stroke-width: 3 } .plot circle { fill: #27c }
.wide { overflow-x: auto } .scroll { overflow: auto; max-height: 90vh }
.pairings td { text-align: center; white-space: nowrap; padding: .2rem .4rem }
.pairings thead th { position: sticky; top: 0; background: Canvas; vertical-align: bottom; font-weight: normal }
.pairings thead span { writing-mode: vertical-rl; rotate: 180deg; max-height: 10rem; overflow: hidden; white-space: nowrap; text-overflow: ellipsis }
.pairings tbody th { position: sticky; left: 0; background: Canvas; white-space: nowrap; overflow: hidden; text-overflow: ellipsis }
.won { background: #27c4 } .lost { background: #e824 }
summary { cursor: pointer; overflow-wrap: anywhere } details { margin: .2rem 0 } h4 { margin: .8rem 0 .2rem }
details pre { max-height: 24rem; overflow: auto }
:target { background: #fc34 }
@media (max-width: 40rem) {
  body { margin: .75rem } th, td { padding: .2rem .3rem } tbody th { max-width: 8rem }
  .standings .plot { min-width: 4.5rem; padding: 0 .5rem } .plot text { display: none }
}`;

/** A game with its loser's evidence. */
export interface Shown extends GameReport {
  readonly evidence: Evidence;
}

interface LostFiles {
  /** The entrants' ids, by which the files are named. */
  readonly ids: readonly number[];
  /** They also hold games past `--games`. */
  readonly hasLaterGames: boolean;
}

/** It has every game that one entrant lost to another. */
export function lostFile(
  { loser, winner }: Pick<GameReport, 'loser' | 'winner'>,
  ids: readonly number[],
): string {
  return `${LOST}/${required(ids[loser]) + 1}-to-${required(ids[winner]) + 1}.txt`;
}

function titleOf({ winner, number, shots, fault }: GameReport, entrants: readonly Named[]): string {
  const how = fault ? `forfeited, because it ${fault}` : `sunk in ${count(shots, 'shot')}`;
  return sentence(`Game ${number + 1} against ${required(entrants[winner]).name}: ${how}`);
}

/** The tournament resigns for a bot that fails, so the wire alone would blame the bot for that. */
function wireOf({ fault, evidence: { transcript } }: Shown): string[] {
  if (!fault || fault === RESIGNED) return [...transcript];
  const note = `-- ${sentence(`It ${legibleLine(fault)}`)} So the tournament ends the game with a resignation.`;
  return transcript.flatMap((line) => (/^in +RESIGNED:/.test(line) ? [note, line] : line));
}

/** A game as `lostFile` has it. */
export function gameText(game: Shown, entrants: readonly Named[]): string {
  const { log } = game.evidence;
  const title = legibleLine(
    `== ${required(entrants[game.loser]).name}. ${titleOf(game, entrants)}`,
  );
  return `${[title, ...wireOf(game), ...log.map((line) => `log ${line}`)].join('\n')}\n\n`;
}

const link = (one: Ranked): string => `<a href="#e${one.index + 1}">${html(rowNameOf(one))}</a>`;

function standingsTable(order: readonly Ranked[]): string {
  const ends = order.flatMap(({ eloLow, eloHigh }) => [eloLow ?? 0, eloHigh ?? 0]);
  const [least, most] = [Math.min(-1, ...ends), Math.max(1, ...ends)];
  const step = TICK_STEPS.find((size) => (most - least) / size <= MOST_TICKS) ?? most - least;
  const first = Math.ceil(least / step);
  const isRated = order.some(({ elo }) => elo !== null);
  const ticks = Array.from(
    { length: isRated ? Math.floor(most / step) - first + 1 : 0 },
    (_, at) => (first + at) * step,
  );
  const x = (elo: number | null): string =>
    `${((100 * (required(elo) - least)) / (most - least)).toFixed(1)}%`;
  const axis = ticks.map((elo) => `<text x="${x(elo)}" y="70%">${elo}</text>`).join('');
  const grid = ticks.map((elo) => `<line class="tick" x1="${x(elo)}" x2="${x(elo)}" y2="100%"/>`);
  const interval = (one: Ranked): string =>
    one.elo === null
      ? ''
      : `<line class="interval" x1="${x(one.eloLow)}" x2="${x(one.eloHigh)}" y1="50%" y2="50%"/><circle cx="${x(one.elo)}" cy="50%" r="4"/>`;
  const numbers = (cells: readonly (string | number)[], tag = 'td'): string =>
    cells.map((cell) => `<${tag} class="number">${cell}`).join('');
  const columns = countColumns(order);
  const headings = columns.map(([heading]) => heading);
  const rows = order.map((one) => {
    const counts = columns.map(([, textOf]) => textOf(one));
    return `<tr>${numbers([one.place ?? '-'])}<th scope="row">${link(one)}${numbers([eloText(one)])}<td class="plot"><svg aria-hidden="true">${grid.join('')}${interval(one)}</svg>${numbers(counts)}`;
  });
  return `<div class="wide"><table class="standings"><thead><tr>${numbers(['Place'], 'th')}<th>Entrant${numbers(['Elo (95%)'], 'th')}<th class="plot"><svg aria-hidden="true">${axis}</svg>${numbers(headings, 'th')}
<tbody>${rows.join('\n')}</table></div>`;
}

function pairingsTable(standings: Standings, order: readonly Ranked[]): string {
  const scoreOf = scoresOf(standings);
  const columns = standings.isGauntlet ? order.filter(({ index }) => index === 0) : order;
  const cell = (one: Ranked, other: Ranked): string => {
    const [won = 0, lost = 0] = scoreOf(one.index, other.index) ?? [];
    if (won + lost === 0) return '<td>';
    return `<td${won === lost ? '' : ` class="${won > lost ? 'won' : 'lost'}"`}>${won}-${lost}`;
  };
  const heads = columns.map(({ name }) => `<th scope="col"><span>${html(name)}</span>`);
  const rows = order.map(
    (one) => `<tr><th scope="row">${link(one)}${columns.map((other) => cell(one, other)).join('')}`,
  );
  return `<div class="scroll"><table class="pairings"><thead><tr><th>${heads.join('')}
<tbody>${rows.join('\n')}</table></div>`;
}

function gameDetails(game: Shown, entrants: readonly Named[]): string {
  const { log } = game.evidence;
  const logged = log.length > 0 ? `<p>The end of its log:</p>${pre(log)}` : '';
  return `<details><summary>${html(titleOf(game, entrants))}</summary>${logged}<p>The transcript:</p>${pre(wireOf(game))}</details>`;
}

function entrantSection(
  one: Ranked,
  order: readonly Ranked[],
  games: readonly string[][],
  contest: Contest,
  ids: readonly number[],
): string {
  const [forfeits = [], losses = []] = games;
  const reasons = forfeitLines(one).map((line) => `<p>${html(line)}</p>`);
  const files = order.flatMap(({ index, name }) => {
    const lost = contest.lossesOf(one.index, index);
    const file = lostFile({ loser: one.index, winner: index }, ids);
    return lost > 0 ? `<a href="${file}">${html(name)}</a> (${lost})` : [];
  });
  const all = `<p>Every game that it played and lost, by opponent: ${files.join(', ')}.</p>`;
  return `<h3 id="e${one.index + 1}">${html(rowNameOf(one))}</h3>
<p>It won ${one.wins} of ${count(one.games, 'game')}. In the names of files, its number is ${required(ids[one.index]) + 1}.</p>
${reasons.length > 0 ? `<h4>Forfeits</h4>${[...reasons, ...forfeits].join('\n')}` : ''}
${files.length > 0 ? `<h4>Lost games</h4>${losses.join('\n')}${all}` : ''}`;
}

/** `shown` has each entrant's games that the page is to hold. */
export function classPage(
  standings: Standings,
  shown: readonly (readonly Shown[])[],
  contest: Contest,
  { ids, hasLaterGames }: LostFiles,
): string {
  const order = ranked(standings);
  const sections = order.map((one) => {
    const games = required(shown[one.index]).toSorted(
      (a, b) => a.winner - b.winner || a.number - b.number,
    );
    const groups = [games.filter(({ fault }) => fault), games.filter(({ fault }) => !fault)];
    const details = groups.map((group) =>
      group.map((game) => gameDetails(game, standings.entrants)),
    );
    return entrantSection(one, order, details, contest, ids);
  });
  const summary = [headline(standings), ...verdictLines(standings)].join(' ');
  const later = hasLaterGames
    ? ` The linked files also keep an earlier run's games after game ${standings.games} of a pairing, which do not count here.`
    : '';
  const body = `<p>${html(summary)} <a href="standings.json">standings.json</a></p>
<h2>Standings</h2>
<p>The dot is the rating, and the line its 95% interval. Entrants whose lines overlap widely may really be in either order.</p>
${standingsTable(order)}
<h2>Pairings</h2>
<p>Each cell has the games that its row won and lost against its column.</p>
${pairingsTable(standings, order)}
<h2>Each entrant</h2>
<p>Open a game for the entrant's log and the transcript: it read the lines marked "in", and wrote those marked "out".${later}</p>
${sections.join('\n')}`;
  return page('Battleship tournament', STYLE, body);
}
