// The figures of the tournament: how true its statistics are, and its speed.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { median, type Figure } from './figure.js';
import { coverageOf, sprtOutcomes } from './rating.js';

const CLI = fileURLToPath(new URL('../cli.js', import.meta.url));
const RELAY = fileURLToPath(new URL('bare-tournament.js', import.meta.url));
const BOT_GAMES = 500;
const ROUNDS = 5;

export function* ratingFigures(): Generator<Figure> {
  const thirty = Array.from({ length: 30 }, (_, index) => 20 * index - 290);
  for (const { elos, games, tournaments } of [
    { elos: [0, 0], games: 100, tournaments: 4000 },
    { elos: [-100, 100], games: 100, tournaments: 4000 },
    { elos: [-300, -50, 50, 300], games: 100, tournaments: 4000 },
    { elos: thirty, games: 100, tournaments: 400 },
    { elos: thirty, games: 10, tournaments: 400 },
    { elos: thirty, games: 2, tournaments: 400 },
  ]) {
    const span = Math.max(...elos) - Math.min(...elos);
    yield {
      name: `Intervals that hold the true Elo, of ${elos.length} that span ${span}, ${games} games a pair`,
      unit: '%',
      value: 100 * coverageOf({ elos, games, tournaments, seed: 2026 }),
      baselineName: 'the claim',
      baseline: 95,
    };
  }
}

export function* sprtFigures(): Generator<Figure> {
  const usual = { elo0: 0, elo1: 30, alpha: 0.05, beta: 0.05 };
  for (const { terms, firstMoveElo } of [
    { terms: usual, firstMoveElo: 0 },
    { terms: usual, firstMoveElo: 100 },
    { terms: { elo0: -20, elo1: 20, alpha: 0.01, beta: 0.1 }, firstMoveElo: 0 },
  ]) {
    for (const [elo, wrong, rate] of [
      [terms.elo0, 'H1', terms.alpha],
      [terms.elo1, 'H0', terms.beta],
    ] as const) {
      const run = { terms, elo, firstMoveElo, tests: 100_000, mostGames: 10_000, seed: 2026 };
      const { shares, meanGames } = sprtOutcomes(run);
      yield {
        name: `Tests of ${terms.elo0} against ${terms.elo1} Elo that accept ${wrong} at a true ${elo}, with ${firstMoveElo} for the first move (${Math.round(meanGames)} games on average, ${100 * shares.neither}% undecided)`,
        unit: 'in 1,000',
        value: 1000 * shares[wrong],
        baselineName: 'the claim',
        baseline: 1000 * rate,
        // Three standard errors of the simulation itself.
        mostTimes: Number((1 + 3 * Math.sqrt((1 - rate) / rate / run.tests)).toFixed(2)),
      };
    }
  }
}

function msOfGame(args: readonly string[]): number {
  const startMs = performance.now();
  execFileSync(process.execPath, args, { stdio: 'ignore' });
  return (performance.now() - startMs) / BOT_GAMES;
}

function msOfTournamentGame(command: string): number {
  const out = mkdtempSync(join(tmpdir(), 'battleship-'));
  try {
    return msOfGame([CLI, 'tournament', command, command, '--games', `${BOT_GAMES}`, '--out', out]);
  } finally {
    rmSync(out, { recursive: true });
  }
}

/** The two take turns, so that a change in the machine's speed weighs on both alike. */
export function* tournamentFigures(): Generator<Figure> {
  for (const command of ['python3 examples/wire-bot.py', 'node examples/wire-bot.js']) {
    const rounds = Array.from({ length: ROUNDS }, () => ({
      relayMs: msOfGame([RELAY, command, `${BOT_GAMES}`]),
      tournamentMs: msOfTournamentGame(command),
    }));
    const ratios = rounds.map(({ relayMs, tournamentMs }) => (tournamentMs / relayMs).toFixed(2));
    yield {
      name: `A game between two of "${command}", with transcripts (rounds: ${ratios.join(', ')})`,
      unit: 'ms',
      value: median(rounds.map(({ tournamentMs }) => tournamentMs)),
      baselineName: 'a bare relay',
      baseline: median(rounds.map(({ relayMs }) => relayMs)),
      mostTimes: 1.6,
    };
  }
}
