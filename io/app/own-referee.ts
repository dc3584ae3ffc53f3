// A referee in the player's own process, for a solo game.
import { fromCallback } from 'xstate';
import type { RefereeEvent, RefereeService } from '../../machines/app/services.js';
import type { Outside } from './surroundings.js';

export function refereeService({ network, clock, watchers }: Outside): RefereeService {
  return fromCallback(({ input: settings, sendBack }) => {
    if (!settings) return undefined;
    const report: (event: RefereeEvent) => void = sendBack;
    let isStopped = false;
    // Most games need no referee of their own, so they start without loading one.
    const started = import('../network/referee.js').then(({ startReferee }) => {
      if (isStopped) return undefined;
      const lobby = startReferee(
        settings,
        { network, clock, inspect: watchers?.inspect },
        (news) => {
          if (news.kind === 'listening')
            report({ type: 'refereeOpened', address: { host: news.host, port: news.port } });
        },
      );
      lobby.subscribe(({ output: failure }) => failure && report({ type: 'failed', failure }));
      return lobby;
    });
    return () => {
      isStopped = true;
      void started.then((lobby) => lobby?.send({ type: 'halt' }));
    };
  });
}
