// The machines, drawn from their tables: states in a column, steps down on the right and steps back up on the left.

import { go } from "./address.js";
import { byId, choices, element, fill, shape } from "./dom.js";
import { Remote } from "./remote.js";
import { room } from "./room.js";
import { clock, pick, say } from "./words.js";

const [WIDTH, NODE_WIDTH, NODE_HEIGHT, ROW] = [300, 132, 24, 36];
const MOST_TRACED = 100;
const tables = new Remote("machines");

export function setUpMachines() {
  byId("traced").onchange = ({ target }) => go("machines", { fire: target.selectedIndex ? target.value : null });
}

/** The machines as they are now, with the trace of one of today's fires: by default the latest. */
export function drawMachines(place) {
  const machines = tables.read();
  if (!machines) return;
  const latest = room.present().reverse().slice(0, MOST_TRACED);
  const fire = latest.find(({ id }) => id === Number(place.fire)) ?? latest[0];
  const current = { mode: room.status.mode.state, fire: fire?.state, budget: room.status.budget.state };
  const visited = fire?.trace.map((step) => step.state) ?? [];
  fill(byId("diagrams"), Object.entries(current).map(([name, state]) => diagram(name, machines[name], state, name === "fire" ? visited : [])));
  const label = ({ id, ts, request, text }) => `#${id} ${clock(ts)} ${(request || text).slice(0, 30)}`;
  choices(byId("traced"), latest.map((each) => [each.id, label(each)]), fire?.id);
  fill(byId("trace"), element("tbody", {}, fire?.trace.map((step) => traceRow(step, fire.ts, machines.fire.labels))));
}

function traceRow({ ts, state, words }, began, labels) {
  const seconds = ((new Date(ts) - new Date(began)) / 1000).toFixed(2);
  const cells = [ts.slice(11, 19), `+${seconds} s`, pick(labels[state]), pick(words)];
  return element("tr", { "data-state": state }, cells.map((cell) => element("td", {}, cell)));
}

function diagram(name, { title, labels, states, rows }, current, visited) {
  const label = (state) => (state ? pick(labels[state]) : "");
  const y = (state) => (states.indexOf(state) + 0.5) * ROW;
  const wasTaken = (row) => visited.some((state, index) => state === row.from && visited[index + 1] === row.to);
  const exits = rows.filter((row) => row.from === current);
  const isLit = (row) => wasTaken(row) || row.from === current;
  const litLast = rows.toSorted((a, b) => isLit(a) - isLit(b));

  function arrow(row) {
    const [from, to] = [y(row.from), y(row.to)];
    const side = to >= from ? 1 : -1;
    const x = WIDTH / 2 + (side * NODE_WIDTH) / 2;
    const bulge = x + side * (22 + 9 * (Math.abs(to - from) / ROW));
    const [start, end] = [from + side * 6, to - side * 6];
    const tone = wasTaken(row) ? ".taken" : row.from === current ? ".open" : "";
    return shape(
      `g.arrow${tone}`,
      {},
      shape("title", {}, pick(row.words)),
      shape("path", { d: `M${x},${start} C${bulge},${start} ${bulge},${end} ${x + side * 4},${end}` }),
      shape("polygon", { points: `${x},${end} ${x + side * 6},${end - 3} ${x + side * 6},${end + 3}` }),
    );
  }

  function node(state) {
    return shape(
      `g.node${state === current ? ".current" : visited.includes(state) ? ".visited" : ""}`,
      { key: state, "data-state": state },
      shape("rect", { x: (WIDTH - NODE_WIDTH) / 2, y: y(state) - NODE_HEIGHT / 2, width: NODE_WIDTH, height: NODE_HEIGHT, rx: 12 }),
      shape("text", { x: WIDTH / 2, y: y(state) + 4 }, label(state)),
    );
  }

  return element(
    "figure.diagram",
    { "data-machine": name },
    element("h2", {}, pick(title)),
    shape("svg", { viewBox: `0 0 ${WIDTH} ${states.length * ROW}`, role: "img", "aria-label": `${pick(title)}: ${label(current)}` }, litLast.map(arrow), states.map(node)),
    exits.length > 0 && element("figcaption", {}, say("next", exits.map((row) => `${pick(row.words)} → ${label(row.to)}`).join(", "))),
  );
}
