import * as assert from 'uvu/assert';
import { follow } from '../../dist/inspect/playground/follow.js';
import { parseLink } from '../../dist/inspect/playground/link.js';
import { Timeline } from '../../dist/inspect/playground/timeline.js';

/** As the page opens a link. */
export function openLink(fragment) {
  const link = parseLink(fragment);
  assert.is(link.reason, undefined, fragment);
  const { script, step, notice } = follow(link.value);
  const timeline = new Timeline(script);
  timeline.goTo(step);
  return { timeline, notice };
}

export const stepOn = (timeline, steps) => timeline.goTo(timeline.run.steps + steps);
export const act = (timeline, verb, party, what = '') => timeline.act({ verb, party, what });
