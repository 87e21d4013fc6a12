// The view and its inputs live in the URL's fragment (#bits?x=0.1), which no server is sent.
import { useLayoutEffect, useState } from 'preact/hooks';

/** A longer input still works, but would make a link that other programs cut short. */
export const longestLinkedInput = 16_000;
/** Browsers refuse history updates that come as fast as a dragged slider makes them. */
const addressDelayMs = 120;

const inputsByView = new Map<string, URLSearchParams>();
let view = '';
let pendingWrite = 0;
let redraw = () => {};

export function linkTo(target: string): string {
  const inputs = [...(inputsByView.get(target) ?? [])];
  const linked = inputs.filter(([, value]) => value.length <= longestLinkedInput);
  return linked.length > 0 ? `#${target}?${new URLSearchParams(linked)}` : `#${target}`;
}

function readAddress(views: readonly string[]) {
  const [name, ...query] = location.hash.slice(1).split('?');
  view = views.find((known) => known === name) ?? (views[0] as string);
  // Coming back by the page's own link keeps the inputs that were too long for it.
  if (location.hash !== linkTo(view)) inputsByView.set(view, new URLSearchParams(query.join('?')));
  redraw();
}

function writeAddress() {
  if (!pendingWrite) return;
  clearTimeout(pendingWrite);
  pendingWrite = 0;
  history.replaceState(null, '', linkTo(view));
}

/** Follows the address from now on. The first view stands in for an unknown one. */
export function watchAddress(views: readonly string[]) {
  readAddress(views);
  addEventListener('popstate', () => readAddress(views));
  // A click may leave this history entry, which Back should find up to date.
  addEventListener('click', writeAddress, { capture: true });
}

/** The current view's name. Redraws the caller, the page's root, when it or an input changes. */
export function useAddress(): string {
  const [, setRevision] = useState(0);
  useLayoutEffect(() => {
    redraw = () => setRevision((revision) => revision + 1);
  }, []);
  return view;
}

export function input(name: string): string | undefined {
  return inputsByView.get(view)?.get(name) ?? undefined;
}

/** An input that must be one of `options`, or undefined. */
export function choice<T extends string>(name: string, options: readonly T[]): T | undefined {
  return options.find((option) => option === input(name));
}

/** A numeric input, brought within its bounds. */
export function boundedInput(name: string, low: number, high: number): number | undefined {
  const value = Number.parseFloat(input(name) ?? '');
  return Number.isNaN(value) ? undefined : Math.min(Math.max(value, low), high);
}

/** Sets the current view's inputs; `undefined` removes one. */
export function setInputs(changes: Record<string, string | undefined>) {
  const inputs = inputsByView.get(view) ?? new URLSearchParams();
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) inputs.delete(name);
    else inputs.set(name, value);
  }
  inputsByView.set(view, inputs);
  redraw();
  clearTimeout(pendingWrite);
  pendingWrite = window.setTimeout(
    () => history.replaceState(null, '', linkTo(view)),
    addressDelayMs,
  );
}
