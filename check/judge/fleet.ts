import { CLASSIC, MINI } from '../../game/rules.js';
import { isSinking, openCells } from '../../game/shot.js';
import { count } from '../../game/text.js';
import { readShipName } from '../../protocol/ship-names.js';
import { mismatch, type Findings } from './findings.js';
import { sinkingsOf, type Game, type Reply } from './game.js';
import { splitIntoLines, type Line } from './layouts.js';

const SHIPS = CLASSIC.fleet.length;
/** No fixed rule keeps a ship off the diagonals. */
const ANY_DIRECTION = MINI.directions;

function cellsOf(hits: readonly Reply[]): Line {
  return hits.map(({ cell }) => cell);
}

/** The sinking that `line` would make, if its last hit and no other was answered as one. */
function sinkingOf(line: Line, hits: readonly Reply[]): Reply | undefined {
  const own = hits.filter(({ cell }) => line.includes(cell));
  return own.findIndex(isSinking) === own.length - 1 ? own.at(-1) : undefined;
}

/** Ships that would give exactly these answers. */
function explain(hits: readonly Reply[]): Line[] | undefined {
  const fits = (line: Line): boolean => sinkingOf(line, hits) !== undefined;
  return splitIntoLines(cellsOf(hits), ANY_DIRECTION, hits.length, fits);
}

function judgeUsualFleet(
  findings: Findings,
  hits: readonly Reply[],
  explained: readonly Line[],
  last: Reply,
): void {
  const nameOf = (reply?: Reply): string => readShipName(reply?.gist.name ?? '');
  const isUsual = (line: Line): boolean => {
    const sinking = sinkingOf(line, hits);
    const ship = CLASSIC.fleet.find(({ name }) => name === nameOf(sinking));
    // A missing name is a fault of form, and says nothing about the fleet.
    return ship ? ship.length === line.length : sinking !== undefined && !nameOf(sinking);
  };
  findings.show('usualFleet');
  if (splitIntoLines(cellsOf(hits), CLASSIC.directions, SHIPS, isUsual)) return;
  const ships = explained.map(
    (line) => `${sinkingOf(line, hits)?.gist.name ?? ''} ${line[0] ?? ''}-${line.at(-1) ?? ''}`,
  );
  findings.fault('usualFleet', { at: last.at, expected: 'the usual five', came: ships.join(', ') });
}

/** Blames the first answer that disagrees with `ships`, the likeliest reading of the hits. */
function blameSinking(findings: Findings, hits: readonly Reply[], ships: readonly Line[]): void {
  for (const hit of hits) {
    const ship = ships.find((line) => line.includes(hit.cell)) ?? [];
    const isDue = hit === hits.findLast(({ cell }) => ship.includes(cell));
    if (isDue === isSinking(hit)) continue;
    const expected = isDue ? `SUNK:${hit.cell}:<ship>` : `HIT:${hit.cell}`;
    const name = isDue && hit === hits.at(-1) ? 'gameOverDue' : 'sunkDue';
    const due = name === 'sunkDue' ? expected : expected.replace('SUNK', 'GAME OVER');
    findings.fault(name, mismatch(hit.at, due, hit.text));
    return;
  }
}

/** The fewest straight ships, up to five, that cover the hits. */
function fewestShips(hits: readonly Reply[]): Line[] | undefined {
  for (const directions of [CLASSIC.directions, ANY_DIRECTION]) {
    // Longer ships than the usual ones are likelier to be two that touch.
    const usual = splitIntoLines(cellsOf(hits), directions, SHIPS, (line) => line.length <= 5);
    const ships = usual ?? splitIntoLines(cellsOf(hits), directions, SHIPS);
    if (ships) return ships;
  }
  return undefined;
}

function blameGameOver(findings: Findings, { at, cell, text, gist }: Reply): void {
  const fault = mismatch(at, `GAME OVER:${cell}:${gist.name || '<ship>'}`, text);
  findings.fault('gameOverDue', fault);
}

/** Judges the client's answers as a whole, once they have uncovered all of its fleet. */
export function judgeFleet(findings: Findings, game: Game): void {
  const hits = game.replies.filter(({ result }) => result !== 'miss');
  const sinkings = sinkingsOf(game);
  const fifth = sinkings[SHIPS - 1];
  const last = game.replies.at(-1);
  const isOver = game.winner === 'checker';
  const isSwept = openCells(CLASSIC.size, game.replies).length === 0;
  if (!last || findings.conversation.plan.provocation) return;

  // Five ships are down, and all that followed was water, silence or a belated GAME OVER.
  const sunkFive = hits.filter(({ at }) => at <= (fifth?.at ?? -1));
  const afterFive = hits.slice(sunkFive.length).filter(({ result }) => result !== 'gameOver');
  const hasEnded = isOver || isSwept || (fifth === last && game.winner === undefined);
  if (fifth?.result === 'sunk' && hasEnded && afterFive.length === 0 && explain(sunkFive)) {
    blameGameOver(findings, fifth);
    if (!isOver) findings.obstacle ??= 'gameOverDue';
  } else if (isOver || isSwept) {
    judgeAllHits(findings, hits, last);
    const [blamed] = (['sunkDue', 'gameOverDue', 'fiveShips'] as const).filter((name) =>
      findings.faults.has(name),
    );
    if (!isOver) findings.obstacle ??= blamed;
  } else return;
  findings.show('sunkDue', 'gameOverDue', 'fiveShips', 'longShips');
  findings.draws.set('fleetRandom', `ships on ${cellsOf(hits).toSorted().join(' ')}`);
}

function judgeAllHits(findings: Findings, hits: readonly Reply[], last: Reply): void {
  const sinkings = hits.filter(isSinking);
  const explained = explain(hits);
  const blameFleet = (came: string): void =>
    findings.fault('fiveShips', { at: last.at, expected: 'five separate, straight ships', came });
  // Many ships of one cell each would explain anything, but they would not share a few names.
  const names = new Set(sinkings.map(({ gist }) => gist.name));
  const isOversunk = sinkings.length > 2 * Math.max(SHIPS, names.size);

  if (hits.length > 0 && hits.length <= SHIPS && hits.every(isSinking)) {
    const came = `${count(hits.length, 'ship')} of one cell each`;
    findings.fault('longShips', { at: last.at, expected: 'ships of several cells', came });
  }
  if (explained?.length === SHIPS) judgeUsualFleet(findings, hits, explained, last);
  else if (explained && !isOversunk) blameFleet(`${count(explained.length, 'ship')} sunk in all`);
  else {
    const ships = fewestShips(hits);
    if (ships) blameSinking(findings, hits, ships);
    else blameFleet(`hits on ${cellsOf(hits).toSorted().join(' ')}`);
  }
}
