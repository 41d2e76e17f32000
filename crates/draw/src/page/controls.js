// The player, the legend, and the pointer and keys.

/** Milliseconds that a whole replay takes, unless that would give a step more than the second. */
const WHOLE_RUN = 12000;
const LONGEST_STEP = 800;
const HINT = "Point at a cell to read it. Scroll or pinch to zoom, drag to pan.";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no #${id}`);
  return element;
}

class Player {
  /** @param {View} view */
  constructor(view) {
    const { scene } = view.map;
    this.view = view;
    this.step = scene.step;
    this.end = Math.max(scene.last, scene.step);
    /** @type {{time: number, step: number} | null} When and where playing began. */
    this.began = null;
    /** @type {number[] | null} */
    this.pointer = null;
    this.waiting = false;
    this.slider = find("slider", HTMLInputElement);
    this.slider.max = `${this.end}`;
    // Room for the longest caption, so that the slider keeps still under a finger.
    const longest = Math.max(`${this.end}`.length, ...scene.levels.map((level) => level.length));
    find("caption", HTMLElement).style.minWidth = `${scene.stepName.length + longest + 2}ch`;
    find("player", HTMLElement).hidden = find("steps", HTMLElement).hidden = this.end === 0;
  }

  /** @param {number} step */
  seek(step) {
    this.began = null;
    this.step = clamp(step, 0, this.end);
    this.redraw();
  }

  toggle() {
    if (!this.began && this.step === this.end) this.step = 0;
    this.began = this.began ? null : { time: performance.now(), step: this.step };
    this.redraw();
  }

  /** Draws once in the next frame, however often it is asked. */
  redraw() {
    if (this.waiting) return;
    this.waiting = true;
    requestAnimationFrame(() => {
      this.waiting = false;
      if (this.began) {
        const steps = (performance.now() - this.began.time) / Math.min(WHOLE_RUN / this.end, LONGEST_STEP);
        this.step = Math.min(this.began.step + Math.floor(steps), this.end);
        if (this.step === this.end) this.began = null;
        else this.redraw();
      }
      this.show();
    });
  }

  show() {
    const { view, step } = this;
    const { scene } = view.map;
    const pointed = this.pointer && view.cellAt(this.pointer);
    view.draw(step, pointed);
    const caption = `${scene.stepName} ${scene.levels[step] ?? step}`;
    this.slider.value = `${step}`;
    this.slider.ariaValueText = caption;
    setText("caption", caption);
    setText("play", this.began ? "Pause" : "Play");
    setText("readout", pointed ? describeCell(view.map, pointed, step) : HINT);
  }
}

/**
 * Leaves equal text alone: Safari drops a click on a button whose text was just replaced.
 * @param {string} id
 * @param {string} text
 */
function setText(id, text) {
  const element = find(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Player} player */
function followTheme(player) {
  const { scene } = player.view.map;
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const theme = dark.matches ? "dark" : "light";
    player.view.palette = scene[theme];
    for (const name of /** @type {const} */ (["paper", "ink", "faint", "route", "mirror"])) {
      document.documentElement.style.setProperty(`--${name}`, scene[theme][name]);
    }
    const keys = scene.legend.map((key) => {
      const [item, swatch] = [document.createElement("li"), document.createElement("i")];
      swatch.className = key.mark;
      for (const colour of key[theme]) swatch.appendChild(document.createElement("b")).style.background = colour;
      item.append(swatch, key.label);
      return item;
    });
    find("legend", HTMLElement).replaceChildren(...keys);
    player.redraw();
  };
  dark.addEventListener("change", apply);
  apply();
}

/**
 * One pointer drags, two pinch, and the wheel zooms.
 * @param {Player} player
 */
function followPointers(player) {
  const { view } = player;
  const { canvas } = view;
  /** @type {Map<number, number[]>} */
  const pressed = new Map();
  const grip = () => {
    const [[x1, y1], [x2, y2] = [x1, y1]] = pressed.values();
    return { middle: [(x1 + x2) / 2, (y1 + y2) / 2], span: Math.hypot(x1 - x2, y1 - y2) || 1 };
  };
  const point = (/** @type {MouseEvent} */ event) => {
    player.redraw();
    return (player.pointer = [event.offsetX, event.offsetY]);
  };
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, point(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    const at = point(event);
    if (!pressed.has(event.pointerId)) return;
    const before = grip();
    pressed.set(event.pointerId, at);
    const after = grip();
    const [[x, y], [toX, toY]] = [before.middle, after.middle];
    view.move(after.span / before.span, [x, y], [toX - x, toY - y]);
  });
  canvas.addEventListener("lostpointercapture", (event) => pressed.delete(event.pointerId));
  canvas.addEventListener("pointerleave", (event) => {
    // A finger leaves whenever it lifts, and its read-out should stay.
    if (event.pointerType === "mouse") player.pointer = null;
    player.redraw();
  });
  const onWheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    // A pinch on a touchpad arrives as a small turn of the wheel with Ctrl held.
    const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 4 : 1);
    const [x, y] = point(event);
    view.move(Math.exp(-pixels / 400), [x, y]);
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}

/** @param {Player} player */
function followButtonsAndKeys(player) {
  const zoom = (/** @type {number} */ factor) => {
    player.view.move(factor);
    player.redraw();
  };
  const leap = Math.ceil(player.end / 20);
  /** @type {[button: string | null, keys: string[], action: () => void][]} */
  const commands = [
    ["play", [" "], () => player.toggle()],
    ["back", ["ArrowLeft", "ArrowDown"], () => player.seek(player.step - 1)],
    ["forward", ["ArrowRight", "ArrowUp"], () => player.seek(player.step + 1)],
    [null, ["PageDown"], () => player.seek(player.step - leap)],
    [null, ["PageUp"], () => player.seek(player.step + leap)],
    [null, ["Home"], () => player.seek(0)],
    [null, ["End"], () => player.seek(player.end)],
    ["zoom-in", ["+", "="], () => zoom(2)],
    ["zoom-out", ["-"], () => zoom(1 / 2)],
    ["fit", ["0"], () => zoom(0)],
  ];
  for (const [button, , action] of commands) {
    if (button) find(button, HTMLButtonElement).addEventListener("click", action);
  }
  player.slider.addEventListener("input", () => player.seek(player.slider.valueAsNumber));
  addEventListener("keydown", (event) => {
    const command = commands.find(([, keys]) => keys.includes(event.key));
    const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
    if (!command || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    command[2]();
  });
}

async function start() {
  const map = await loadMap(JSON.parse(find("scene", HTMLScriptElement).text));
  const view = new View(find("map", HTMLCanvasElement), map);
  const player = new Player(view);
  view.move(0);
  followTheme(player);
  followPointers(player);
  followButtonsAndKeys(player);
  new ResizeObserver(() => {
    view.move(view.fitted ? 0 : 1);
    player.redraw();
  }).observe(view.canvas);
}

start().catch((/** @type {unknown} */ error) => {
  setText("readout", `This browser cannot draw the map: ${error}`);
  throw error;
});
