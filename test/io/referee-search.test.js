import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { SimulatedClock } from 'xstate';
import { RefereeSearch } from '../../dist/io/network/referee-search.js';

const ADVERT = { name: 'one', host: '10.0.0.1', port: 4444, rules: 'mini' };

/** `answering` are the referees that answer each question. */
function startSearch() {
  const clock = new SimulatedClock();
  const lan = { answering: [], askedAt: [], events: [] };
  const seconds = () => clock.now() / 1000;
  const search = new RefereeSearch(
    () => {
      lan.askedAt.push(seconds());
      for (const advert of lan.answering) search.heard(advert);
    },
    ({ type, name, advert }) => lan.events.push(`${seconds()} ${type} ${name ?? advert.name}`),
    clock,
  );
  search.begin();
  function wait(length) {
    for (let step = 0; step < 2 * length; step++) clock.increment(500);
  }
  return Object.assign(lan, { search, wait });
}

test('each pause between questions is twice the last, up to an hour', () => {
  const { askedAt, wait } = startSearch();
  wait(12_000);
  assert.equal(askedAt.slice(0, 5), [1, 3, 7, 15, 31]);
  assert.equal(askedAt.slice(-3), [4095, 7695, 11_295]);
});

test('a referee stays listed while it answers, and goes 10 s after its last answer', () => {
  const lan = startSearch();
  lan.answering = [ADVERT, { ...ADVERT, name: 'two', port: 4445 }];
  lan.wait(63);
  assert.equal([...new Set(lan.askedAt)], [1, 3, 7, 15, 23, 31, 39, 47, 55, 63]);
  lan.answering.pop();
  lan.wait(60);
  assert.equal(lan.events, ['1 found one', '1 found two', '73 gone two']);
});

test('a referee that is started again replaces its old entry, and one on two networks has one', () => {
  const { search, events } = startSearch();
  for (const change of [{}, { host: '10.1.0.1' }, { name: 'again' }])
    search.heard({ ...ADVERT, ...change });
  assert.equal(events, ['0 found one', '0 gone one', '0 found again']);
});

test('a search that has stopped asks and reports nothing', () => {
  const { search, events, askedAt, wait } = startSearch();
  search.heard(ADVERT);
  search.stop();
  search.heard({ ...ADVERT, name: 'late' });
  wait(60);
  assert.equal([events, askedAt], [['0 found one'], []]);
});

test.run();
