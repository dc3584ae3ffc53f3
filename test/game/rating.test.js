import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { coverageOf } from '../../dist/bench/rating.js';
import { pick, seededRandom } from '../../dist/game/random.js';
import { pValueOf, ratingsOf, winChanceOf } from '../../dist/game/rating.js';

test('two entrants are rated by the closed form, with the one drawn game added', () => {
  const [one, other] = ratingsOf([
    [0, 75],
    [25, 0],
  ]);
  const share = 75.5 / 101;
  const margin = ((400 / Math.LN10) * 1.96) / Math.sqrt(101 * share * (1 - share)) / 2;
  assert.equal(
    [one.elo, other.elo, one.margin].map((value) => value.toFixed(6)),
    [200, -200]
      .map((half) => half * Math.log10(75.5 / 25.5))
      .concat(margin)
      .map((value) => value.toFixed(6)),
  );
});

test('a ladder in which nobody ever beats a better entrant has finite ratings, in order', () => {
  const wins = Array.from({ length: 12 }, (_, a) =>
    Array.from({ length: 12 }, (__, b) => (a < b ? 100_000 : 0)),
  );
  const ratings = ratingsOf(wins);
  assert.ok(
    ratings.every(
      ({ elo, margin }, at) =>
        margin < 1000 && !(elo >= ratings[at - 1]?.elo) && Number.isFinite(elo),
    ),
  );
});

test('so has any half-played field, however unevenly its pairs have met', () => {
  const random = seededRandom(1);
  for (let field = 0; field < 300; field++) {
    const elos = Array.from({ length: 12 }, () => (random() < 0.3 ? -6000 : 0) + 1500 * random());
    const wins = elos.map(() => elos.map(() => 0));
    for (const a of elos.keys()) {
      for (let b = 0; b < a; b++) {
        const games = pick([0, 0, 0, 0, 1, 3, 100, 100_000], random);
        wins[a][b] = Math.round(games * winChanceOf(elos[a] - elos[b]));
        wins[b][a] = games - wins[a][b];
      }
    }
    assert.ok(ratingsOf(wins).every(({ elo, margin }) => Math.abs(elo) < 10_000 && margin > 0));
  }
});

test('the interval covers the truth about 95 times in 100', () => {
  const share = coverageOf({ elos: [-100, 0, 100], games: 100, tournaments: 300, seed: 1 });
  assert.ok(share > 0.92 && share < 0.98, `${share}`);
});

test('it does so in a class with few games for each pair too', () => {
  const elos = Array.from({ length: 30 }, (_, index) => 20 * index - 290);
  const share = coverageOf({ elos, games: 10, tournaments: 30, seed: 1 });
  assert.ok(share > 0.92 && share < 0.98, `${share}`);
});

test('the sign test is exact', () => {
  assert.equal(
    [
      pValueOf(5, 5),
      pValueOf(0, 10).toFixed(6),
      pValueOf(61, 39).toFixed(4),
      pValueOf(60, 40).toFixed(4),
    ],
    [1, (2 / 1024).toFixed(6), '0.0352', '0.0569'],
  );
});

test.run();
