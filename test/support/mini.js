import { miniMachine } from '../../dist/machines/mini/machine.js';
import { seatMachine } from '../../dist/machines/mini/seat.js';
import { sittingMachine, sittingView } from '../../dist/machines/sitting/machine.js';
import { formatLine, parseRefereeLine } from '../../dist/protocol/refereed.js';
import { logicOf, spy, start } from './machines.js';

const REFEREE = { host: 'ref', port: 4444 };

/** `run` is given the refereed client with fake services, and starts it. */
function withFakes(actors, run) {
  const fakes = { captain: spy(), dial: spy(), wire: spy() };
  const { captain, dial, wire } = fakes;
  const seat = seatMachine.provide({ actors: logicOf({ dial, wire }) });
  const client = run(miniMachine.provide({ actors: { captain: captain.logic, seat, ...actors } }));
  const hear = (...lines) => wire.send(...lines.map(parseRefereeLine));
  return {
    ...client,
    ...fakes,
    hear,
    connect(...lines) {
      dial.send({ type: 'connected', connection: 1 });
      hear(...lines);
    },
    drop() {
      wire.send('closed');
      client.wait(250);
    },
    /** What was sent since the last call. */
    sent: () =>
      wire.commands
        .splice(0)
        .map(({ message }) => formatLine(message))
        .join(' '),
  };
}

export function startMini(actors = {}, input = {}) {
  return withFakes(actors, (machine) => start(machine, { referee: REFEREE, room: '', ...input }));
}

/** The same within a sitting, whose own captain is `person`. */
export function startSitting(input = {}, gameInput = {}, services = ['browser', 'keeper']) {
  const fakes = Object.fromEntries(services.map((name) => [name, spy()]));
  const person = spy();
  return withFakes({}, (game) => {
    const actors = { ...logicOf(fakes), captain: person.logic, game };
    const sitting = start(sittingMachine.provide({ actors }), {
      ...{ referee: REFEREE, seed: 1, games: 1, offers: ['rematch'], isAuto: false, ...input },
      game: { room: '', pings: false, ...gameInput },
    });
    return { ...sitting, ...fakes, person, view: () => sittingView(sitting.actor.getSnapshot()) };
  });
}
