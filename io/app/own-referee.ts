// A referee in the player's own process: for a solo game, or for `play --serve`.
import { fromCallback, type AnyActorRef } from 'xstate';
import type { OwnReferee } from '../../machines/app/plan.js';
import type { RefereeEvent, RefereeService } from '../../machines/app/services.js';
import { EVERY_ADDRESS, LOOPBACK } from '../../machines/services.js';
import type { Outside } from './surroundings.js';

export function refereeService({ network, clock, discovery, watchers }: Outside): RefereeService {
  return fromCallback(({ input, sendBack }) => {
    if (!input) return undefined;
    const report: (event: RefereeEvent) => void = sendBack;
    let lobby: AnyActorRef | undefined;
    let isStopped = false;

    async function open(settings: OwnReferee): Promise<void> {
      // Most games need no referee of their own, so they start without loading one.
      const { startReferee } = await import('../network/referee.js');
      if (isStopped) return;
      const started = startReferee(
        settings,
        { network, clock, advert: discovery?.advert, inspect: watchers?.inspect },
        (news) => {
          if (news.kind !== 'listening') return;
          const host = news.host === EVERY_ADDRESS ? LOOPBACK : news.host;
          report({ type: 'refereeOpened', address: { host, port: news.port } });
        },
      );
      started.subscribe(({ output: failure }) => {
        if (!failure) return;
        if (settings.takesAnyPort)
          void open({ ...settings, at: { ...settings.at, port: 0 }, takesAnyPort: false });
        else report({ type: 'failed', failure });
      });
      lobby = started;
    }

    void open(input);
    return () => {
      isStopped = true;
      lobby?.send({ type: 'halt' });
    };
  });
}
