export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`The page has no #${id}.`);
}

/** Strings become text nodes and never markup, which keeps a peer's text harmless. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...content: (string | Node)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...content);
  return made;
}

export function button(
  text: string,
  title: string,
  onClick: (click: MouseEvent) => void,
): HTMLButtonElement {
  const made = Object.assign(element('button', '', text), { type: 'button', title });
  made.addEventListener('click', onClick);
  return made;
}

/** Text that stays the same is left alone, so that it can be selected and is not read out again. */
export function setText(node: Node | null, text: string): void {
  if (node && node.textContent !== text) node.textContent = text;
}

/** A disabled button would lose the focus, and a keyboard its place. */
export function setUsable(control: HTMLElement, isUsable: boolean): void {
  control.ariaDisabled = String(!isUsable);
}

/** One child for each key, in order. Those that stay are left alone, and so keep the focus. */
export class Children<Key, Child extends Element> {
  readonly #parent: Element;
  readonly #make: (key: Key) => Child;
  #children = new Map<Key, Child>();

  constructor(parent: Element, make: (key: Key) => Child) {
    this.#parent = parent;
    this.#make = make;
  }

  show(keys: readonly Key[]): ReadonlyMap<Key, Child> {
    const children = new Map(keys.map((key) => [key, this.#children.get(key) ?? this.#make(key)]));
    for (const [key, old] of this.#children) if (!children.has(key)) old.remove();
    let next = this.#parent.firstElementChild;
    for (const wanted of children.values()) {
      if (wanted === next) next = next.nextElementSibling;
      else this.#parent.insertBefore(wanted, next);
    }
    return (this.#children = children);
  }
}

/** Returns how to give a `select` its options, as pairs of value and text. */
export function optionsOf(
  select: HTMLSelectElement,
): (options: readonly (readonly [value: string, text: string])[]) => void {
  const children = new Children(select, (value: string) => new Option('', value));
  return (options) => {
    const shown = children.show(options.map(([value]) => value));
    for (const [value, text] of options) setText(shown.get(value) ?? null, text);
  };
}
