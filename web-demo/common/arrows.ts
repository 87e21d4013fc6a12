const steps: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A key handler that takes the arrow keys away from scrolling. */
export const onArrows = (move: (right: number, down: number) => void) => (event: KeyboardEvent) => {
  const step = steps[event.key];
  if (!step || event.altKey || event.metaKey) return;
  event.preventDefault();
  move(...step);
};

/** Moves the focus among a container's buttons, which lie in rows of `columns`. */
export function focusNeighbour(
  container: Element | null,
  columns: number,
  right: number,
  down = 0,
) {
  const buttons = [...(container?.querySelectorAll('button') ?? [])];
  const index = buttons.indexOf(document.activeElement as HTMLButtonElement);
  const column = (index % columns) + right;
  if (column >= 0 && column < columns) buttons[index + right + down * columns]?.focus();
}
