const byId = (id) => document.getElementById(id);
const steps = JSON.parse(byId("steps").textContent);
const last = steps.length - 1;
const plots = [...document.querySelectorAll(".plot")];
const x = (step) => 36 + (step / Math.max(last, 1)) * 354;
let current = 0;

function mark(plot, tag, attributes, text = "") {
  const element = document.createElementNS(plot.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return plot.appendChild(element);
}

function draw(plot) {
  const series = [0, 1].map((seat) => steps.map((step) => step.fighters[seat][plot.dataset.key]));
  const low = series.flat().reduce((a, b) => Math.min(a, b), 0);
  const high = series.flat().reduce((a, b) => Math.max(a, b), 1);
  const y = (value) => 146 - ((value - low) / (high - low)) * 136;
  for (const value of [0, high]) {
    mark(plot, "polyline", { points: `36,${y(value)} 390,${y(value)}`, class: "grid" });
    mark(plot, "text", { x: 31, y: y(value) + 4, class: "end small" }, value);
  }
  let free = 0;
  steps.forEach((step, index) => {
    if (index === 0 || step.turn === steps[index - 1].turn || x(index) < free) return;
    mark(plot, "polyline", { points: `${x(index)},10 ${x(index)},146`, class: "grid" });
    mark(plot, "text", { x: x(index), y: 163, class: "middle small" }, `T${step.turn}`);
    free = x(index) + 26;
  });
  series.forEach((values, seat) => {
    const points = values.map((value, index) => `${x(index)},${y(value)}`).join(" ");
    mark(plot, "polyline", { points, class: `c${seat}${seat ? " dashed" : ""}` });
  });
  mark(plot, "polyline", { class: "cursor" });
  plot.addEventListener("click", (event) => {
    const box = plot.getBoundingClientRect();
    show(Math.round(((((event.clientX - box.left) / box.width) * 400 - 36) / 354) * last));
  });
}

function chip(text, isUsed) {
  const element = document.createElement("span");
  element.className = isUsed ? "chip used" : "chip";
  element.textContent = text;
  return element;
}

function show(wanted) {
  current = Math.max(0, Math.min(last, wanted));
  const step = steps[current];
  document.querySelectorAll(".fighter").forEach((card, seat) => {
    const fighter = step.fighters[seat];
    card.querySelector(".life").textContent = `${fighter.life}/${fighter.max}`;
    card.querySelector(".ap").textContent = fighter.ap;
    card.querySelector(".gauge div").style.width = `${(100 * Math.max(fighter.life, 0)) / Math.max(fighter.max, 1)}%`;
    card.querySelector(".badges").textContent = fighter.badges.join(" ");
    card.querySelector(".list").replaceChildren(...fighter.list.map(([name, isUsed]) => chip(name, isUsed)));
  });
  byId("told").textContent = step.lines.join("\n") || byId("told").dataset.start;
  byId("position").textContent = `${byId("position").dataset.turn} ${step.turn} (${current}/${last})`;
  byId("slider").value = current;
  for (const plot of plots) {
    plot.querySelector(".cursor").setAttribute("points", `${x(current)},4 ${x(current)},150`);
  }
}

const moves = { first: () => 0, previous: () => current - 1, next: () => current + 1, last: () => last };
const keys = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };
for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", () => show(move()));
document.addEventListener("keydown", (event) => {
  if (!(event.key in keys) || event.altKey || event.metaKey) return;
  event.preventDefault();
  show(moves[keys[event.key]]());
});
byId("slider").max = last;
byId("slider").addEventListener("input", (event) => show(Number(event.target.value)));
plots.forEach(draw);
show(0);
