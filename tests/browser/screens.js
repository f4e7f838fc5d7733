// Measures the page for screens.py, and returns its faults as sentences.
({ limits, whole, ignore }) => {
  const SLACK = 1;
  const MIN_GAP_AFTER_COUNT = 2;
  const CONTROL = 'button, a[href], input:not([type="hidden"]), select, textarea, summary';
  const root = document.documentElement;
  const faults = [];
  const viewport = new DOMRect(0, 0, root.clientWidth, root.clientHeight);

  const describe = (element) => {
    const words = (element.getAttribute("aria-label") ?? element.textContent).trim().slice(0, 30);
    return `<${element.localName} ${element.id || element.getAttribute("class") || ""}> ${words || (element.querySelector("use")?.getAttribute("href") ?? "")}`;
  };
  const isShown = (element) =>
    element.getClientRects().length > 0 &&
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    !element.closest(`.visually-hidden, .skip, .sprite, defs, [display="none"], ${ignore ?? "template"}`);
  const holds = (outer, inner, sides = "xy") =>
    (!sides.includes("x") || (inner.left >= outer.left - SLACK && inner.right <= outer.right + SLACK)) &&
    (!sides.includes("y") || (inner.top >= outer.top - SLACK && inner.bottom <= outer.bottom + SLACK));
  const shared = (one, other, start, end) => Math.min(one[end], other[end]) - Math.max(one[start], other[start]);

  // What scrolls may pass under a sticky row.
  const stickyOf = (element) => element && (getComputedStyle(element).position === "sticky" ? element : stickyOf(element.parentElement));

  /** "cut" if an ancestor hides a part of the box for good, and "scrolled" if scrolling would show it. */
  function hiding(element, box) {
    for (let frame = element; frame !== document.body; frame = frame.parentElement) {
      const style = getComputedStyle(frame);
      if (style.display === "contents") continue;
      for (const [side, overflow] of [["x", style.overflowX], ["y", style.overflowY]]) {
        if (overflow === "visible" || frame instanceof SVGElement || holds(frame.getBoundingClientRect(), box, side)) continue;
        return ["auto", "scroll"].includes(overflow) ? "scrolled" : "cut";
      }
      if (style.position === "fixed") break;
    }
    return holds(viewport, box, "x") ? null : "cut";
  }

  // The boxes of the text and icons beside the board. The board's own pieces may lie on each other.
  const marks = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { parentElement: element, data: text } = walker.currentNode;
    if (!text.trim() || !isShown(element) || element.closest("textarea")) continue;
    const matrix = element.getScreenCTM?.();
    const size = parseFloat(getComputedStyle(element).fontSize) * (matrix ? Math.hypot(matrix.a, matrix.b) : 1);
    const onBoard = element.closest(".board");
    if (size < (onBoard ? limits.boardText : limits.text) - 0.05) faults.push(`text of ${size.toFixed(1)} px in ${describe(element)}`);
    const range = document.createRange();
    range.selectNodeContents(walker.currentNode);
    for (const line of range.getClientRects()) {
      // A line's box is taller than its letters.
      const box = new DOMRect(line.x, line.y + line.height * 0.22, line.width, line.height * 0.56);
      const hidden = hiding(element, box);
      if (hidden === "cut") faults.push(`cut off: ${describe(element)}`);
      if (!hidden && !onBoard) marks.push({ element, box, sticky: stickyOf(element), isCount: /\d\)?$/.test(text) });
    }
  }
  for (const element of document.querySelectorAll("svg.icon")) {
    const box = element.getBoundingClientRect();
    if (!isShown(element) || element.closest(".board")) continue;
    const hidden = hiding(element, box);
    if (hidden === "cut") faults.push(`cut off: ${describe(element)}`);
    if (!hidden) marks.push({ element, box, sticky: stickyOf(element), isIcon: true });
  }

  marks.forEach((one, index) => {
    for (const other of marks.slice(index + 1)) {
      if (one.element === other.element || one.sticky !== other.sticky || (one.isIcon && other.isIcon)) continue;
      if (shared(one.box, other.box, "top", "bottom") <= SLACK) continue;
      const across = shared(one.box, other.box, "left", "right");
      const isNextIcon = one.isCount && other.isIcon && other.box.left > one.box.left && !one.element.contains(other.element);
      if (across > SLACK) faults.push(`${describe(one.element)} overlaps ${describe(other.element)}`);
      else if (isNextIcon && across > -MIN_GAP_AFTER_COUNT) faults.push(`${describe(one.element)} touches ${describe(other.element)}`);
    }
  });

  for (const control of document.querySelectorAll(`${CONTROL}, .board [role="button"]`)) {
    if (!isShown(control)) continue;
    const target = control.closest("label") ?? control;
    const box = target.getBoundingClientRect();
    // The board can be zoomed, and a link in a sentence is as tall as its line.
    const isExempt = control.closest(".board") || getComputedStyle(target).display === "inline";
    if (!isExempt && Math.min(box.width, box.height) < limits.target - 0.5) {
      faults.push(`target of ${Math.round(box.width)}x${Math.round(box.height)} px: ${describe(control)}`);
    }
    // The area that takes a tap may be larger than a piece of the board, and reach past the board's edge.
    const middle = new DOMRect(box.x + box.width / 2, box.y + box.height / 2);
    const hidden = hiding(target.parentElement, control.closest(".board") ? middle : box);
    if (hidden === "cut") faults.push(`cut off: ${describe(control)}`);
    const top = hidden ? null : document.elementFromPoint(middle.x, middle.y);
    const bothOnBoard = top?.closest(".board") && control.closest(".board");
    if (top && !target.contains(top) && !bothOnBoard) faults.push(`${describe(control)} lies under ${describe(top)}`);
  }

  for (const selector of whole) {
    const matches = [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    if (!matches.length) faults.push(`${selector} is not shown`);
    for (const element of matches) {
      const box = element.getBoundingClientRect();
      if (!holds(viewport, box) || hiding(element.parentElement, box)) faults.push(`${selector} needs scrolling`);
    }
  }
  if (root.scrollWidth > root.clientWidth) faults.push("the page scrolls sideways");
  if (!limits.mayScroll && root.scrollHeight > root.clientHeight) faults.push("the page scrolls");
  return faults;
}
