// Referees on the LAN, as `_battleship._tcp`. Every fault is ignored: it costs only the finding.
import { lookup } from 'node:dns/promises';
import type { EventEmitter } from 'node:events';
import { isIPv4 } from 'node:net';
import { hostname } from 'node:os';
import type { Bonjour, Service as Sighting } from 'bonjour-service';
import { fromCallback } from 'xstate';
import { printable } from '../../game/text.js';
import type { Advert } from '../../machines/player/view.js';
import type { AdvertService } from '../../machines/referee/events.js';
import { EVERY_ADDRESS, type Service } from '../../machines/services.js';
import type { BrowserEvent } from '../../machines/sitting/referees.js';
import type { Cancel } from './network.js';

const TYPE = 'battleship';
/** A question by multicast may be lost. */
const ASK_AGAIN_MS = 1000;
const MAX_LABEL_CHARACTERS = 40;

const LOOPBACK = /^((::ffff:)?127\.|[0:]+1$)/i;

const ignore = (): void => undefined;

/** The package is loaded only now, so that no program starts more slowly for it. */
function withBonjour(use: (bonjour: Bonjour) => Cancel | undefined): Cancel {
  const started = import('bonjour-service').then(({ default: Bonjour }) => {
    const bonjour = new Bonjour({}, ignore);
    // Its error callback does not hear of a port 5353 that cannot be shared.
    (bonjour as unknown as { server: { mdns: EventEmitter } }).server.mdns.on('error', ignore);
    return { bonjour, stop: use(bonjour) };
  });
  return () =>
    void started.then(({ bonjour, stop }) => {
      stop?.();
      bonjour.unpublishAll(() => bonjour.destroy());
    });
}

function advertise(address: string, port: number, rules: string): Cancel {
  return withBonjour((bonjour) => {
    const machine = hostname()
      .replace(/\..*/, '')
      .slice(0, MAX_LABEL_CHARACTERS / 2);
    // Two machines may have one name, and the package's probe for that prints a stack trace.
    const name = `${machine} ${crypto.randomUUID().slice(0, 4)}`;
    // The answer may leave by another address than the one that is listened on.
    const txt = isIPv4(address) && address !== EVERY_ADDRESS ? { rules, address } : { rules };
    bonjour.publish({ name, type: TYPE, host: `${machine}.local`, port, txt, probe: false });
    return undefined;
  });
}

/** It sends nothing for a referee that listens on loopback, by whatever name. */
export const advertService: AdvertService = fromCallback(({ input: { host, port, rules } }) => {
  const started = lookup(host).then(
    ({ address }) => (LOOPBACK.test(address) ? ignore : advertise(address, port, rules)),
    () => ignore,
  );
  return () => void started.then((cancel) => cancel());
});

function label(text: unknown): string {
  return printable(String(text)).slice(0, MAX_LABEL_CHARACTERS);
}

function advertOf({ name, port, referer, ...sighting }: Sighting): Advert {
  const { rules = 'mini', address } = (sighting.txt ?? {}) as Record<string, string | undefined>;
  const host = address && isIPv4(address) ? address : label(referer?.address);
  return { name: label(name), host, port, rules: label(rules) };
}

export const browserService: Service = fromCallback(({ sendBack }) =>
  withBonjour((bonjour) => {
    const report: (event: BrowserEvent) => void = sendBack;
    const browser = bonjour.find({ type: TYPE });
    browser.on('up', (sighting: Sighting) => report({ type: 'found', advert: advertOf(sighting) }));
    browser.on('down', ({ name }: Sighting) => report({ type: 'gone', name: label(name) }));
    const asking = setInterval(() => browser.update(), ASK_AGAIN_MS);
    return () => clearInterval(asking);
  }),
);
