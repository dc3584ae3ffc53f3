import { isMain, type Reaction, type Story } from '../../playground/story.js';
import { lastName } from '../../state-name.js';
import { element } from '../dom.js';
import { prose } from './prose.js';

/** By party, the machine whose chart its card shows. */
type OnShow = ReadonlyMap<string, string>;

/** Such as `Listening30s → Connecting [hasHeard]`. It starts at the state that has the transition. */
function pathText({ from, to, transition }: Reaction): string {
  const source = transition?.source ?? '';
  const way = from === to ? `in ${source}` : `${source} → ${lastName(to)}`;
  return transition?.guard ? `${way} [${transition.guard}]` : way;
}

/** The other parties have a letter for a name, which needs no article. */
function withArticle(sentence: string): string {
  return sentence.replace(/^referee\b/, 'The referee');
}

/** A chart's descriptions say "we", so each stands behind the name of its speaker. */
function lineOf(reaction: Reaction, onShow: OnShow): HTMLElement {
  const { party, machine, transition } = reaction;
  const guards = isMain(machine) ? (transition?.falseGuards ?? []) : [];
  const tried = guards.map((guard) => `The guard \`${guard}\` is false. `);
  return element(
    'li',
    '',
    element('b', '', withArticle(isMain(machine) ? `${party}: ` : `${party}'s ${machine}: `)),
    ...prose([...tried, transition?.description].join('')),
    ' ',
    // The states of a chart that is not on show would be looked for in vain.
    onShow.get(party) === machine ? element('span', 'way', pathText(reaction)) : '',
  );
}

/** Returns how to show the latest step in words. */
export function storyList(list: HTMLElement): (story: Story, onShow: OnShow) => void {
  let shown: { readonly story: Story; readonly machines: string } | undefined;
  return (story, onShow) => {
    const machines = [...onShow.values()].join();
    if (story === shown?.story && machines === shown.machines) return;
    shown = { story, machines };
    const { headline, reactions, remark } = story;
    list.replaceChildren(
      element('li', 'headline', withArticle(headline)),
      ...reactions.map((reaction) => lineOf(reaction, onShow)),
    );
    if (remark) list.append(element('li', '', withArticle(remark)));
    list.classList.remove('long');
    list.classList.toggle('long', list.scrollHeight > list.clientHeight);
    list.scrollTop = 0;
  };
}
