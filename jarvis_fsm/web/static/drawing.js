// When the page is drawn: soon after anything changes, but never under a finger.

const LONGEST_PRESS_MILLISECONDS = 3000; // a native menu or a drag may swallow the release
let draw, timer;
let isOutOfDate = false;
let isPressed = false;

export function setUpDrawing(drawPage) {
  draw = drawPage;
  // A card that grew between the press and the release would take its button out from under the pointer.
  addEventListener("pointerdown", () => hold(true, LONGEST_PRESS_MILLISECONDS), true);
  for (const release of ["pointerup", "pointercancel", "change", "contextmenu"]) addEventListener(release, () => hold(false, 0), true);
  addEventListener("click", ignoreSecondClick, true);
}

export function redraw() {
  if (!isOutOfDate && !isPressed) hold(false, 0);
  isOutOfDate = true;
}

function hold(pressed, milliseconds) {
  isPressed = pressed;
  clearTimeout(timer);
  timer = setTimeout(drawNow, milliseconds);
}

function drawNow() {
  isPressed = false;
  if (!isOutOfDate) return;
  isOutOfDate = false;
  draw();
}

/** By the second click of a double click, another button may have moved under the pointer. */
function ignoreSecondClick(event) {
  if (event.detail > 1 && event.target.closest("button, label, [type=checkbox]")) {
    event.preventDefault();
    event.stopPropagation();
  }
}
