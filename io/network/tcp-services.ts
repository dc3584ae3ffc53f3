import { fromCallback } from 'xstate';
import type { DialEvent, DialService, PortEvent, PortService } from '../../machines/services.js';
import type { Network } from './network.js';

export function portService(network: Network): PortService {
  return fromCallback(({ input, sendBack }) => {
    const report: (event: PortEvent) => void = sendBack;
    return network.listen(input, {
      listening: (port) => report({ type: 'portOpened', port }),
      connected: (connection, { host }) => report({ type: 'accepted', connection, host }),
      failed: (code) => report({ type: 'portFailed', code }),
      exhausted: () => report({ type: 'exhausted' }),
    });
  });
}

export function dialService(network: Network): DialService {
  return fromCallback(({ input, sendBack }) => {
    const report: (event: DialEvent) => void = sendBack;
    return network.connect(input, {
      connected: (connection, { host }) => report({ type: 'connected', connection, host }),
      failed: (code) => report({ type: 'refused', code }),
    });
  });
}
