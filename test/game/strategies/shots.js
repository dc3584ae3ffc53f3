/** Reads shots written as `'A1 B2* B3!Patrol_Boat C4!'`: a miss, a hit, and two sinkings. */
export function readShots(text) {
  return text
    .split(' ')
    .filter(Boolean)
    .map((word) => {
      const [, cell, mark, name] = /^([A-J]\d+)([*!]?)(.*)$/.exec(word);
      const result = { '': 'miss', '*': 'hit', '!': 'sunk' }[mark];
      return name ? { cell, result, ship: name.replaceAll('_', ' ') } : { cell, result };
    });
}
