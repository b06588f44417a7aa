// A battle to step through. `--html` pages inline this module, and the browser page imports it.

/**
 * @typedef {{ life: number, max: number, ap: number, badges: string[], list: [string, boolean, string][] }} State
 * @typedef {{ turn: number, lines: string[], fighters: State[] }} Step
 * @typedef {{ name: string, stats: string, notes: string, summary: string[] }} Fighter
 * @typedef {{ winner: number | null, verdict: string }} Ending
 * @typedef {Ending & { is_japanese: boolean, fighters: Fighter[], terms: [string, string][], steps: Step[] }} Battle
 * @typedef {{ load(battle: Battle, startsAtEnd?: boolean): void, unmount(): void, epilogue: HTMLElement }} Replay
 */

const STEP_MILLISECONDS = 1100;
const SPEEDS = [1, 2, 4, 0.5];
const PLOT = { width: 328, height: 130, left: 34, right: 320, top: 10, bottom: 108 };

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @type {(tag: string, attributes: Record<string, string | number>, text?: string) => SVGElement} */
function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

/**
 * Only the steps so far are drawn, and they alone set the scale, so that it gives nothing away.
 * @type {(steps: Step[], last: number, key: "life" | "ap", title: string) => HTMLElement}
 */
function plot(steps, last, key, title) {
  const { width, height, left, right, top, bottom } = PLOT;
  const series = [0, 1].map((seat) => steps.map((step) => step.fighters[seat][key]));
  const low = series.flat().reduce((a, b) => Math.min(a, b), 0);
  const high = series.flat().reduce((a, b) => Math.max(a, b), 1);
  const x = (/** @type {number} */ step) => left + (step / Math.max(last, 1)) * (right - left);
  const y = (/** @type {number} */ value) => bottom - ((value - low) / (high - low)) * (bottom - top);
  const svg = shape("svg", {
    class: "chart plot",
    role: "img",
    "aria-label": title,
    viewBox: `0 0 ${width} ${height}`,
  });
  for (const value of [0, high]) {
    svg.append(shape("polyline", { points: `${left},${y(value)} ${right},${y(value)}`, class: "grid" }));
    svg.append(shape("text", { x: left - 5, y: y(value) + 4, class: "end small" }, String(value)));
  }
  let free = 0;
  steps.forEach((step, index) => {
    if (index === 0 || step.turn === steps[index - 1].turn || x(index) < free) return;
    svg.append(shape("polyline", { points: `${x(index)},${top} ${x(index)},${bottom}`, class: "grid" }));
    svg.append(shape("text", { x: x(index), y: bottom + 17, class: "middle small" }, `T${step.turn}`));
    free = x(index) + 30;
  });
  series.forEach((values, seat) => {
    const points = values.map((value, index) => `${x(index)},${y(value)}`).join(" ");
    svg.append(shape("polyline", { points, class: seat ? "c1 dashed" : "c0" }));
    const now = values.length - 1;
    svg.append(shape("circle", { cx: x(now), cy: y(values[now]), r: 3.5, class: `c${seat}` }));
  });
  return element("figure", "", element("figcaption", "quiet", title), svg);
}

/** @type {(battle: Battle) => string} */
function course({ steps }) {
  return String(steps.flatMap(({ fighters }) => fighters.map(({ life, ap, list }) => [life, ap, list.length])));
}

/**
 * @param {HTMLElement} root
 * @param {(ending?: Ending) => void} [onStep] Hears of each step, with how the battle ended if it is the last.
 * @returns {Replay}
 */
export function mountReplay(root, onStep) {
  /** @type {Battle} */
  let battle;
  let current = 0;
  let speed = 0;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  let timer;
  const last = () => battle.steps.length - 1;
  const say = (/** @type {string} */ en, /** @type {string} */ ja) => (battle.is_japanese ? ja : en);

  /** @type {Record<string, () => number>} */
  const moves = { first: () => 0, previous: () => current - 1, next: () => current + 1, last };
  /** @type {Record<string, string>} */
  const keys = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };
  const [first, previous, next, end] = Object.entries(moves).map(([name, move]) => {
    const button = element("button", name);
    button.dataset.repeats = "";
    button.addEventListener("click", () => jump(move()));
    return button;
  });
  const play = element("button", "play primary");
  const pace = element("button", "pace");
  pace.dataset.repeats = "";
  const slider = Object.assign(document.createElement("input"), { type: "range", min: "0" });
  const position = element("span", "position quiet");
  const cards = element("div", "fighters");
  const gauges = [0, 1].map(() => element("div", ""));
  const verdict = element("p", "verdict");
  const meaning = element("p", "explained");
  const summaries = element("div", "summaries");
  const epilogue = element("div", "");
  const told = element("pre", "told");
  const plots = element("div", "plots");
  const legend = element("p", "legend quiet");
  const notes = element("div", "notes quiet");
  meaning.setAttribute("aria-live", "polite");
  told.tabIndex = 0;
  told.setAttribute("aria-live", "polite");
  const transport = element("div", "transport", first, previous, play, next, end, pace, slider, position);
  // The buttons come first, so that nothing that grows can move them from under the finger.
  root.replaceChildren(transport, cards, meaning, verdict, summaries, epilogue, told, plots, legend, notes);

  /**
   * A word that explains itself when tapped, by the longest term that `name` begins with.
   * @type {(text: string, className: string, name?: string) => HTMLElement}
   */
  function word(text, className, name = text) {
    const [term] = battle.terms.filter(([known]) => name.startsWith(known)).sort(([a], [b]) => b.length - a.length);
    if (!term) return element("span", className, text);
    const button = element("button", `term ${className}`, text);
    button.addEventListener("click", () => {
      pause();
      const isShown = meaning.firstChild?.textContent === term[0];
      meaning.replaceChildren(...(isShown ? [] : [element("b", "", term[0]), ` ${term[1]}`]));
    });
    return button;
  }

  /** @type {(fighter: Fighter, seat: number) => HTMLElement[]} */
  function summary({ name, summary }, seat) {
    const heading = element("b", "", say(`How it went for ${name}`, `${name}のふりかえり`));
    const lines = element("ul", "", ...summary.map((line) => element("li", "", line)));
    return summary.length > 0 ? [element("div", `c${seat}`, heading, lines)] : [];
  }

  /** @type {(state: State, seat: number) => HTMLElement} */
  function card(state, seat) {
    const { name, stats } = battle.fighters[seat];
    /** @type {(label: string, className: string, value: string) => HTMLElement} */
    const vital = (label, className, value) =>
      element("span", "", word(label, "quiet"), " ", element("b", className, value));
    const life = vital(say("Life", "生命力"), "life", `${state.life}/${state.max}`);
    const copies = state.list.map(([own, isUsed, technique]) => word(own, isUsed ? "chip used" : "chip", technique));
    return element(
      "div",
      `fighter c${seat}${current === last() && battle.winner === seat ? " won" : ""}`,
      element("p", "name", name),
      element("p", "words quiet", ...stats.split(" · ").map((stat) => word(stat, ""))),
      element("p", "vitals", life, vital(say("AP", "行動力"), "ap", String(state.ap))),
      element("div", "gauge", gauges[seat]),
      element("p", "words badges", ...state.badges.map((badge) => word(badge, ""))),
      element("p", "list", ...copies),
    );
  }

  /** @param {number} wanted */
  function show(wanted) {
    current = Math.max(0, Math.min(last(), wanted));
    const step = battle.steps[current];
    if (current === last()) pause();
    cards.replaceChildren(...step.fighters.map(card));
    // The cards never shrink, so that the text beneath them stays where the eye is.
    cards.style.minHeight = `${cards.offsetHeight}px`;
    step.fighters.forEach(({ life, max }, seat) => {
      gauges[seat].style.width = `${(100 * Math.max(life, 0)) / Math.max(max, life, 1)}%`;
    });
    verdict.textContent = current === last() ? battle.verdict : "";
    verdict.className = `verdict c${battle.winner ?? 7}`;
    summaries.replaceChildren(...(current === last() ? battle.fighters.flatMap(summary) : []));
    onStep?.(current === last() ? battle : undefined);
    told.textContent =
      step.lines.join("\n") ||
      say(
        "Press Play, or step with the buttons or the arrow keys.\nTap a technique, status or stat to see what it means.",
        "「再生」を押すか、ボタンや矢印キーで進めてください。\n術や状態、能力値を押すと、その説明が出ます。",
      );
    told.scrollTop = 0;
    position.textContent = `${say("turn", "ターン")} ${step.turn} (${current}/${last()})`;
    slider.value = String(current);
    const soFar = battle.steps.slice(0, current + 1);
    plots.replaceChildren(
      plot(soFar, last(), "life", say("Life", "生命力")),
      plot(soFar, last(), "ap", say("Action points", "行動力")),
    );
  }

  function pause() {
    clearInterval(timer);
    timer = undefined;
    if (battle) play.textContent = say("Play", "再生");
  }

  /** @param {number} wanted */
  function jump(wanted) {
    pause();
    show(wanted);
  }

  function run() {
    clearInterval(timer);
    timer = setInterval(() => show(current + 1), STEP_MILLISECONDS / SPEEDS[speed]);
  }

  function showPace() {
    pace.textContent = `×${SPEEDS[speed]}`;
    pace.setAttribute("aria-label", `${say("Speed", "再生速度")} ×${SPEEDS[speed]}`);
  }

  /**
   * The arrow keys step the replay that is in view, unless they mean something where the focus is.
   * @param {KeyboardEvent} event
   */
  function heed(event) {
    if (!battle || !(event.key in keys) || event.altKey || event.metaKey || !(event.target instanceof Element)) return;
    const isInView = root.offsetParent && (document.querySelector("dialog[open]") ?? root).contains(root);
    const isTaken = event.target.closest("input, select, textarea, [contenteditable], .scroll");
    if (!root.contains(event.target) && (!isInView || isTaken)) return;
    event.preventDefault();
    jump(moves[keys[event.key]]());
  }

  play.addEventListener("click", () => {
    if (timer !== undefined) return pause();
    run();
    play.textContent = say("Pause", "一時停止");
    show(current === last() ? 0 : current + 1);
  });
  pace.addEventListener("click", () => {
    speed = (speed + 1) % SPEEDS.length;
    showPace();
    if (timer !== undefined) run();
  });
  slider.addEventListener("input", () => jump(slider.valueAsNumber));
  document.addEventListener("keydown", heed);

  return {
    epilogue,
    unmount() {
      pause();
      document.removeEventListener("keydown", heed);
    },
    // A battle that is only told differently keeps its place. A new one gives nothing away.
    load(loaded, startsAtEnd = false) {
      const place = battle && course(battle) === course(loaded) ? current : startsAtEnd ? Number.POSITIVE_INFINITY : 0;
      battle = loaded;
      cards.style.minHeight = "";
      meaning.replaceChildren();
      first.textContent = "|‹";
      first.setAttribute("aria-label", say("First step", "最初へ"));
      previous.textContent = say("‹ Back", "‹ 戻る");
      next.textContent = say("Next ›", "進む ›");
      end.textContent = "›|";
      end.setAttribute("aria-label", say("Last step", "最後へ"));
      slider.setAttribute("aria-label", say("Step", "場面"));
      slider.max = String(last());
      legend.replaceChildren(
        ...battle.fighters.map(({ name }, seat) => element("span", `key c${seat}`, name)),
        element(
          "span",
          "",
          element("s", "", say("struck out", "取り消し線")),
          say(": used this turn", "：このターンは使用済み"),
        ),
      );
      const described = battle.fighters.filter((fighter) => fighter.notes);
      notes.replaceChildren(
        ...described.map((fighter) => element("p", "", element("b", "", `${fighter.name}\n`), fighter.notes)),
      );
      showPace();
      jump(place);
    },
  };
}
