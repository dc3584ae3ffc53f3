import type { Host } from '../local-state.js';
import { REFEREE, type Machines } from '../programs.js';
import type { Model } from '../search.js';
import { NO_FAULTS, type Faults } from '../world.js';
import { loungeReferee, person, type Deed } from './programs.js';
import { loungeViolation, waitEnds } from './properties.js';
import { LoungeWitness } from './witness.js';

/** What each of the three may do. A cut strikes only A. */
type Cast = Readonly<Record<'A' | 'B' | 'C', readonly Deed[]>>;

/** Nobody sees a person's steps but by such a line, so to read it late is the same as to send it late. */
const REQUESTS = /^(CHALLENGE|AGAIN|ACCEPT|DECLINE|SEEK|WITHDRAW|LEAVE)\b/;
/** No choice of a person depends on these. */
const NEWS = /^(PERSON|RIVAL|ERROR:(BUSY|IN_GAME|NO_PERSON|NO_RIVAL|NO_CHALLENGE)):/;

function isReadAtOnce(text: string): boolean {
  return REQUESTS.test(text) || NEWS.test(text);
}

export function loungeModel(machines: Machines, cast: Cast, faults: Partial<Faults>): Model {
  const entries = Object.entries(cast);
  const lounge: Host = {
    name: REFEREE.host,
    program: loungeReferee(machines),
    newWitnesses: () => [new LoungeWitness(Object.keys(cast))],
  };
  const people = entries.map(([name, deeds]): Host => ({
    name,
    program: person(machines, name, deeds),
    newWitnesses: () => [],
    isSpared: name !== 'A',
  }));
  const choices = entries.map(([name, deeds]) => `${name} ${deeds.join(', ') || 'only answers'}`);
  return {
    name: 'Three people in a lounge',
    game: `any ${faults.whims} of: ${choices.join('; ')}`,
    hasNoLink: true,
    hosts: [lounge, ...people],
    faults: { ...NO_FAULTS, ...faults },
    startsSettled: true,
    timing: 'free',
    isReadAtOnce,
    violationIn: loungeViolation,
    goals: people.map((_, index) => waitEnds(index + 1)),
  };
}

/** Each may challenge either of the others, and do these. */
function everyone(...deeds: Deed[]): Cast {
  return {
    A: ['challenges B', 'challenges C', ...deeds],
    B: ['challenges A', 'challenges C', ...deeds],
    C: ['challenges A', 'challenges B', ...deeds],
  };
}

export function loungeModels(machines: Machines): Model[] {
  const model = (name: string, cast: Cast, faults: Partial<Faults>): Model => ({
    ...loungeModel(machines, cast, faults),
    name: `Three people in a lounge, ${name}`,
  });
  return [
    model('challenging', everyone(), { whims: 3 }),
    model('doing anything', everyone('seeks', 'withdraws', 'leaves'), { whims: 2 }),
    model(
      'with one who changes their mind',
      {
        A: ['challenges B', 'seeks', 'withdraws', 'leaves'],
        B: ['challenges A', 'seeks'],
        C: ['challenges A', 'seeks'],
      },
      { whims: 3 },
    ),
    model(
      'with a cut',
      {
        A: ['challenges B', 'seeks', 'leaves'],
        B: ['challenges A', 'leaves'],
        C: ['challenges A', 'seeks'],
      },
      { whims: 2, cuts: 1 },
    ),
    model(
      'with a cut and a race',
      { A: ['challenges B'], B: ['challenges A'], C: [] },
      { whims: 2, cuts: 1, races: 1 },
    ),
    model(
      'with a rematch',
      { A: ['challenges B', 'resigns', 'asks for a rematch'], B: ['asks for a rematch'], C: [] },
      { whims: 4 },
    ),
    model(
      'with a rematch or a new opponent',
      {
        A: ['challenges B', 'resigns', 'asks for a rematch'],
        B: ['asks for a rematch'],
        C: ['challenges A'],
      },
      { whims: 3 },
    ),
  ];
}
