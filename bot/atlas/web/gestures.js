// Moving the camera by finger, mouse, wheel and keys.

const LONGEST_TAP = 7;
const KEY_STEP = 40;
const KEY_ZOOM = 1.5;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** Have gestures on the canvas move the camera. `tap` and `hover` are given a point of the screen. */
export function watchGestures(canvas, camera, { tap, hover }) {
  const fingers = new Map();
  let travelled = 0;
  const pointOf = (event) => [event.offsetX, event.offsetY];

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pointOf(event));
    travelled = fingers.size > 1 ? Infinity : 0;
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return hover(pointOf(event));
    const before = gripOf(fingers);
    fingers.set(event.pointerId, pointOf(event));
    const after = gripOf(fingers);
    travelled += Math.hypot(after.x - before.x, after.y - before.y);
    camera.panBy(after.x - before.x, after.y - before.y);
    if (before.spread) camera.jumpTo(camera.zoomed(after.spread / before.spread, [after.x, after.y]));
  });
  canvas.addEventListener("pointerup", (event) => fingers.delete(event.pointerId));
  canvas.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
  canvas.addEventListener("pointerleave", () => hover(null));
  canvas.addEventListener("click", (event) => {
    if (travelled <= LONGEST_TAP) tap(pointOf(event));
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      camera.jumpTo(camera.zoomed(Math.exp(-event.deltaY * wheelSpeed(event)), pointOf(event)));
    },
    { passive: false },
  );

  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) camera.panBy(...ARROWS[event.key].map((way) => way * KEY_STEP));
    else if (["+", "="].includes(event.key)) camera.glideTo(camera.zoomed(KEY_ZOOM));
    else if (event.key === "-") camera.glideTo(camera.zoomed(1 / KEY_ZOOM));
    else if (event.key === "0") camera.glideTo(camera.whole);
    else if (["Enter", " "].includes(event.key)) tap([camera.width / 2, camera.height / 2]);
    else return;
    event.preventDefault();
  });
}

function wheelSpeed(event) {
  if (event.deltaMode) return 0.05;
  // A pinch on a touchpad comes as a wheel with Ctrl, in small steps.
  return event.ctrlKey ? 0.01 : 0.002;
}

/** The middle of one or two fingers, and how far apart they are. */
function gripOf(fingers) {
  const [[x1, y1], [x2, y2] = [x1, y1]] = fingers.values();
  return { x: (x1 + x2) / 2, y: (y1 + y2) / 2, spread: Math.hypot(x2 - x1, y2 - y1) };
}
