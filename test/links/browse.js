// Prints what the search for referees reports or, with `records`, what is published. It sends
// multicast, so it is for a network namespace only.
import Bonjour from 'bonjour-service';
import { createActor, createMachine } from 'xstate';
import { browserService } from '../../dist/io/network/dns-sd.js';

if (process.argv[2] === 'records') {
  new Bonjour().server.mdns.on('response', ({ answers, additionals }) => {
    for (const { type, name } of [...answers, ...additionals]) console.log(type, name);
  });
}

const on = {
  found: { actions: ({ event: { advert } }) => console.log(`found ${advert.host}:${advert.port}`) },
  gone: { actions: () => console.log('gone') },
};
createActor(createMachine({ invoke: { src: browserService }, on })).start();
