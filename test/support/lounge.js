import { encodeText } from '../../dist/protocol/peer-text.js';
import { startReferee } from './referee.js';

/** A referee with a lounge, and people who type at it as with netcat. */
export function startLounge(input, options) {
  const referee = startReferee({ forever: true, ...input }, options);

  /** `welcome` is the reply to `LOUNGE`. */
  function enter(name, token = '') {
    const person = referee.connect(`LOUNGE:${encodeText(name)}:${token}`);
    const welcome = person.heard();
    const [, given, secret] = /^WELCOME:([^:]*):(\w+)/.exec(welcome) ?? [];
    return Object.assign(person, { welcome, name: given, token: secret });
  }

  /** People who have heard all that there is so far. */
  function gather(...names) {
    const people = names.map((name) => enter(name));
    hush(...people);
    return people;
  }

  /** Takes the seat of that person's last `PLAY`. */
  function sit(person) {
    const [, token] = /PLAY:(\S+)/.exec(person.heard());
    return Object.assign(referee.connect(`RESUME:${token}`), { token });
  }

  /** The seats of a game that `one` has challenged `two` to, with nothing left to hear. */
  function pair(one, two, terms = '') {
    one.say(`CHALLENGE:${two.name}:${terms}`);
    two.say(`ACCEPT:${one.name}`);
    const seats = [sit(one), sit(two)];
    hush(...seats);
    return seats;
  }

  return { ...referee, enter, gather, sit, pair };
}

export function hush(...listeners) {
  for (const listener of listeners) listener.heard();
}
