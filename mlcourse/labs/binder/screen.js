// Shows a lab's frame and readout, and reports clicks and drags as fractions of the picture.

const DRAG_PIXELS = 4;
const GESTURES_KEPT = 16;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEYS_HELP = "Arrows move the crosshair (faster with Shift), Enter clicks, Space grabs and lets go.";

function add(parent, tag, className = "", text = "") {
  const child = Object.assign(document.createElement(tag), { className, textContent: text });
  return parent.appendChild(child);
}

function gestureReporter(model) {
  let current = null;
  const send = (changes) => {
    current = { ...current, ...changes };
    const earlier = model.get("gestures").filter(({ id }) => id !== current.id);
    model.set("gestures", [...earlier.slice(-GESTURES_KEPT), current]);
    model.save_changes();
  };
  return {
    held: () => current,
    press(at) {
      const id = Math.max(Date.now(), ...model.get("gestures").map((gesture) => gesture.id + 1));
      current = { id, start: at, now: at, dragged: false, finished: false };
    },
    drag: (at) => send({ now: at, dragged: true }),
    release() {
      if (current) send({ finished: true });
      current = null;
    },
    cancel() {
      current = null;
    },
  };
}

function listenToPointer(frame, gestures) {
  const position = (event) => {
    const box = frame.getBoundingClientRect();
    return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
  };
  frame.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    frame.setPointerCapture(event.pointerId);
    gestures.press(position(event));
  });
  frame.addEventListener("pointermove", (event) => {
    const held = gestures.held();
    if (!held || !frame.hasPointerCapture(event.pointerId)) return;
    const [x, y] = position(event);
    const pixels = Math.hypot((x - held.start[0]) * frame.clientWidth, (y - held.start[1]) * frame.clientHeight);
    if (held.dragged || pixels > DRAG_PIXELS) gestures.drag([x, y]);
  });
  frame.addEventListener("pointerup", gestures.release);
  frame.addEventListener("pointercancel", gestures.cancel);
  // Without this a press would take the keyboard from the notebook, or from a slide show.
  frame.addEventListener("mousedown", (event) => event.preventDefault());
}

function listenToKeys(frame, gestures) {
  const crosshair = add(frame, "span", "mlcourse-crosshair");
  add(frame, "span", "mlcourse-keys", KEYS_HELP);
  Object.assign(frame, { tabIndex: 0, role: "application", ariaLabel: KEYS_HELP });
  frame.dataset.lmSuppressShortcuts = "true";
  let at = [0.25, 0.5];
  const show = () => {
    Object.assign(crosshair.style, { left: `${100 * at[0]}%`, top: `${100 * at[1]}%` });
    crosshair.classList.toggle("mlcourse-held", Boolean(gestures.held()));
  };
  frame.addEventListener("keydown", (event) => {
    if (event.key in ARROWS) {
      const pixels = event.shiftKey ? 30 : 5;
      const size = [frame.clientWidth, frame.clientHeight];
      at = at.map((value, axis) => Math.min(1, Math.max(0, value + (pixels * ARROWS[event.key][axis]) / size[axis])));
      if (gestures.held()) gestures.drag(at);
    } else if (event.key === "Enter" || event.key === " ") {
      const held = gestures.held();
      if (!held) gestures.press(at);
      if (held && !held.dragged) gestures.cancel();
      else if (held || event.key === "Enter") gestures.release();
    } else return;
    event.preventDefault();
    event.stopPropagation();
    show();
  });
  show();
}

function render({ model, el }) {
  add(el, "p", "mlcourse-instruction", model.get("instruction"));
  const frame = add(el, "div", "mlcourse-frame");
  const image = Object.assign(add(frame, "img"), { alt: model.get("alt"), draggable: false });
  const readout = Object.assign(add(el, "div", "mlcourse-readout"), { role: "status" });

  const showFrame = () => {
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(new Blob([model.get("png")], { type: "image/png" }));
  };
  const showReadout = () => {
    readout.replaceChildren();
    const numbers = add(readout, "div", "mlcourse-numbers");
    for (const [name, value] of model.get("numbers")) add(add(numbers, "span", "", `${name} `), "b", "", value);
    add(readout, "p", "mlcourse-message", model.get("message"));
  };
  model.on("change:png", showFrame);
  model.on("change:numbers", showReadout);
  model.on("change:message", showReadout);
  showFrame();
  showReadout();

  if (model.get("takes_pointer")) {
    const gestures = gestureReporter(model);
    frame.classList.add("mlcourse-grabbable");
    listenToPointer(frame, gestures);
    listenToKeys(frame, gestures);
  }
  return () => URL.revokeObjectURL(image.src);
}

// On a slide, give the keyboard back to the deck once the mouse has finished with a control.
for (const type of ["click", "change"]) {
  document.addEventListener(type, ({ target, detail }) => {
    const isFinished = target.matches?.("select") ? type === "change" : detail > 0;
    if (isFinished) target.closest(".jp-Deck .mlcourse-lab")?.closest(".jp-Notebook").focus();
  }, true);
}

export default { render };
