// A control that is hidden, disabled or removed drops the focus, and a keyboard's user must then begin again at the top.

const isUsable = (element: HTMLElement): boolean =>
  element.getClientRects().length > 0 && !element.matches(":disabled");

const MOST_REMEMBERED = 8;

/** From now on, such a control hands the focus back to the last one that had it, or else to the view's link. */
export function keepFocus(): void {
  let recent: HTMLElement[] = [];
  document.addEventListener("focusin", ({ target }) => {
    recent = [target as HTMLElement, ...recent.filter((element) => element !== target)].slice(0, MOST_REMEMBERED);
  });
  const handBack = (): void => {
    if (recent.length === 0 || isUsable(recent[0])) return;
    const next = recent.find(isUsable) ?? document.querySelector<HTMLElement>("[aria-current]");
    next?.focus({ preventScroll: true });
  };
  const changes = { subtree: true, childList: true, attributeFilter: ["hidden", "disabled"] };
  new MutationObserver(handBack).observe(document.body, changes);
}
