// Plays the views that player.py makes, in the widget and in a report.

const STEP_MS = 800;
const MOST_LETTERS = 110; // options with more than these in all make a list, and no buttons
const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

class Player {
  #view = null;
  #at = 0;
  #timer = null;

  /** `onAsk` gets what the picked option `sends`. `onMove` is told of each new frame. */
  constructor(views, onAsk, onMove = () => {}) {
    this.onMove = onMove;
    this.onAsk = onAsk;
    this.tabs = views.map((view) => this.#button(view.title, () => this.#open(views, view)));
    this.stage = this.#make("div", { className: "stage", role: "group", tabIndex: 0 });
    this.stage.onclick = (event) => this.#clicked(event);
    this.stage.onkeydown = (event) => this.#pressed(event);
    this.playing = this.#button("Play", () => (this.#timer ? this.#pause() : this.#play()));
    this.slider = this.#make("input", { type: "range", min: 0, ariaLabel: "Step" });
    this.slider.oninput = () => this.#go(this.slider.valueAsNumber);
    this.controls = this.#make(
      "div",
      { className: "row" },
      this.playing,
      this.#button("Back", () => this.#go(this.#at - 1)),
      this.#button("Next", () => this.#go(this.#at + 1)),
      this.slider,
    );
    this.status = this.#make("p", { className: "status", role: "status" });
    this.options = this.#make("div", { className: "row", role: "group", ariaLabel: "Why not" });
    this.caption = this.#make("p", { className: "caption" });
    this.element = this.#make(
      "div",
      { className: "player", role: "group", ariaLabel: "Player" },
      this.#make("div", { className: "row tabs" }, ...this.tabs),
      this.stage,
      this.controls,
      this.status,
      this.options,
      this.caption,
    );
    this.#open(views, views[0]);
  }

  #open(views, view) {
    this.#view = view;
    for (const [n, tab] of this.tabs.entries()) tab.ariaPressed = String(views[n] === view);
    this.controls.hidden = !view.is_episode;
    this.slider.max = view.frames.length - 1;
    this.caption.textContent = view.caption;
    const unit = view.is_episode ? "step" : "cell";
    this.stage.ariaLabel = `${view.title}. The arrow keys pick a ${unit}.`;
    this.#go(0);
  }

  #play() {
    const last = this.#view.frames.length - 1;
    if (this.#at === last) this.#show(0);
    this.playing.textContent = "Pause";
    this.status.ariaLive = "off";
    const advance = () => (this.#at + 1 < last ? this.#show(this.#at + 1) : this.#go(last));
    this.#timer = setInterval(advance, STEP_MS);
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = this.status.ariaLive = null;
    this.playing.textContent = "Play";
  }

  #go(at) {
    this.#pause();
    this.#show(Math.max(0, Math.min(at, this.#view.frames.length - 1)));
  }

  #show(at) {
    const { width, height, grounds, frames, is_episode, cell } = this.#view;
    const frame = frames[(this.#at = this.slider.value = at)];
    const trails = frames.map(({ trail }, n) => `<g opacity="${n > at ? 0.2 : 1}">${trail}</g>`);
    const chosen = (is_episode ? [] : frame.points).map(
      ([x, y]) => `<rect class="chosen" x="${x - cell / 2}" y="${y - cell / 2}"
        width="${cell}" height="${cell}"/>`,
    );
    const markup = [grounds[frame.ground], ...trails, frame.top, ...chosen].join("");
    this.stage.innerHTML = `<svg viewBox="0 0 ${width} ${height}">${markup}</svg>`;
    this.stage.firstChild.ariaHidden = "true";
    this.stage.firstChild.style.width = `${width}px`;
    this.status.textContent = this.slider.ariaValueText = frame.status;
    this.options.replaceChildren(...this.#choices(frame.options));
    this.onMove();
  }

  #choices(options) {
    if (!options.length) return [];
    const ask = ({ sends }) => {
      this.#pause();
      this.onAsk(sends);
    };
    const lead = this.#make("span", {}, "Why not");
    if (options.map(({ phrase }) => phrase).join(", ").length <= MOST_LETTERS) {
      return [lead, ...options.map((each) => this.#button(`${each.phrase}?`, () => ask(each)))];
    }
    const entries = options.map(({ phrase }) => new Option(phrase));
    const list = this.#make("select", { ariaLabel: "Another action" }, ...entries);
    return [lead, list, this.#button("Ask", () => ask(options[list.selectedIndex]))];
  }

  /** Of the steps that pass one cell, each click picks the next. */
  #clicked({ clientX, clientY }) {
    const { frames, cell } = this.#view;
    const toPicture = this.stage.firstChild.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPicture);
    const isNear = ([px, py]) => Math.max(Math.abs(px - x), Math.abs(py - y)) <= cell / 2;
    const near = [...frames.keys()].filter((n) => frames[n].points.some(isNear));
    if (near.length) this.#go(near.find((n) => n > this.#at) ?? near[0]);
  }

  #pressed(event) {
    if (!Object.hasOwn(ARROW_KEYS, event.key)) return;
    event.preventDefault();
    const [across, down] = ARROW_KEYS[event.key];
    this.#go(this.#view.is_episode ? this.#at + across + down : this.#neighbour(across, down));
  }

  /** The nearest cell in a direction, if possible in the same row or column. */
  #neighbour(across, down) {
    const { frames } = this.#view;
    const [x, y] = frames[this.#at].points[0];
    const distances = frames.map(({ points: [[px, py]] }) => {
      const ahead = (px - x) * across + (py - y) * down;
      const aside = Math.abs((px - x) * down + (py - y) * across);
      return ahead > 0 ? ahead + 100 * aside : Infinity;
    });
    const least = Math.min(...distances);
    return least === Infinity ? this.#at : distances.indexOf(least);
  }

  #button(title, onclick) {
    return this.#make("button", { type: "button", onclick }, title);
  }

  #make(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }
}
