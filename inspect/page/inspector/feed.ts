import { QUIET_MS, type Update } from '../../stream.js';

export type News = Update | 'ended' | 'lost';

/** A program that is suspended keeps its connection open, so only its silence tells. */
const SILENCE_MS = 3 * QUIET_MS;

/**
 * Follows the program's stream. A browser opens only six connections to one server, so all tabs
 * share one: whichever holds the lock reads it, and passes the news on to the others.
 */
export function followProgram(hear: (news: News) => void): void {
  const tabs = new BroadcastChannel(location.pathname);
  const ended = new AbortController();
  let stream: EventSource | undefined;
  let silence: number | undefined;

  function take(news: News): void {
    window.clearTimeout(silence);
    if (typeof news !== 'string') silence = window.setTimeout(() => hear('lost'), SILENCE_MS);
    if (news === 'ended') {
      stream?.close();
      ended.abort();
    }
    hear(news);
  }

  function open(): void {
    const share = (news: News): void => {
      tabs.postMessage(news);
      take(news);
    };
    stream?.close();
    stream = new EventSource('stream');
    stream.addEventListener('message', ({ data }: MessageEvent<string>) =>
      share(JSON.parse(data) as Update),
    );
    stream.addEventListener('error', () => share('lost'));
    stream.addEventListener('end', () => share('ended'));
  }

  tabs.addEventListener('message', ({ data }: MessageEvent<News | 'hello'>) => {
    if (data !== 'hello') take(data);
    // A new stream starts with the whole picture, which the new tab needs.
    else if (stream && !ended.signal.aborted) open();
  });
  tabs.postMessage('hello');
  const holdForEver = (): Promise<never> => new Promise(open);
  navigator.locks
    .request(location.pathname, { signal: ended.signal }, holdForEver)
    .catch(() => undefined);
}
