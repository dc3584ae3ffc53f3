/** What `createBrowserReceiver` of `@statelyai/inspect` says to the window that opened it. */
const RECEIVER_READY = '@statelyai.connected';

/**
 * On a click, opens the link's page and passes the stream to it. The package's own sender is not
 * used: it posts to any origin, and loses the actors once 200 events have passed.
 */
export function relayOnClick(link: HTMLAnchorElement): void {
  let opened: Window | null = null;
  let stream: EventSource | undefined;

  link.addEventListener('click', (click) => {
    click.preventDefault();
    opened = window.open(link.href, 'xstateinspector');
  });

  // A receiver that is reloaded says so again, and gets the whole picture again.
  window.addEventListener('message', ({ source, origin, data }: MessageEvent<unknown>) => {
    const receiver = opened;
    const isReady = (data as { type?: unknown } | null)?.type === RECEIVER_READY;
    if (!receiver || source !== receiver || origin !== link.origin || !isReady) return;
    stream?.close();
    const current = (stream = new EventSource('stately'));
    current.addEventListener('end', () => current.close());
    current.addEventListener('message', (message: MessageEvent<string>) => {
      if (receiver.closed) current.close();
      for (const event of JSON.parse(message.data) as unknown[])
        receiver.postMessage(event, origin);
    });
  });
}
