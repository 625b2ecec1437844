// Draws the steps of a node from their outlines. It knows no lattice, and one unit is a cell.

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function svgElement(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const shiftOf = (step) => `translate(${step.shift})`;
const outlineOf = (step, attributes) => svgElement("path", { d: SHAPES[step.shape].outline, ...attributes });

// A font of under a pixel is rounded or raised, so a large one is scaled down.
function caption({ centre, room }, words) {
  const size = Math.min(QUESTION.splitsPieces ? 0.48 : 0.6, room / (0.65 * ([...words].length + 1)));
  return svgElement("text", { transform: `translate(${centre}) scale(${size / 10})`, dy: 3.5 }, words);
}

// A step has one colour wherever it is seen: that of its piece, unless all pieces are alike.
function fillOf(id) {
  const colour = HAS_FIGURES || QUESTION.kinds > 1 ? STEPS[id].piece : id;
  return QUESTION.fills[colour % QUESTION.fills.length];
}

// A piece that shows in several places needs a name, so one without a label is numbered as it was laid.
function nameOf(step, place) {
  if (step.piece < 0) return "✕";
  return SHAPES[step.shape].label ?? (QUESTION.splitsPieces ? String(place + 1) : "");
}

function drawStep({ id, isForced, isNew }, place) {
  const step = STEPS[id];
  const shape = SHAPES[step.shape];
  const isEmpty = step.piece < 0;
  const group = svgElement("g", { transform: shiftOf(step), class: isEmpty ? "left-empty" : "piece" });
  group.classList.toggle("forced", Boolean(isForced));
  group.classList.toggle("new", Boolean(isNew && !isForced));
  const fill = isEmpty ? "#e3e5e8" : fillOf(id);
  const stroke = shape.border ? "none" : "inherit"; // a border is open at a seam
  if (shape.ghost) group.append(svgElement("path", { d: shape.ghost, fill, class: "ghost" }));
  group.append(outlineOf(step, shape.border ? { fill, stroke } : { fill, class: "edge" }));
  if (isForced) group.append(outlineOf(step, { fill: "url(#stripes)", stroke }));
  if (shape.border) group.append(svgElement("path", { d: shape.border, class: "edge border" }));
  for (const part of ["mesh", "marks"]) if (shape[part]) group.append(svgElement("path", { d: shape[part], class: part }));
  const name = nameOf(step, place);
  if (name) group.append(...shape.captions.map((each) => caption(each, name)));
  return group;
}

const BARE_BOARD = document.getElementById("bare-board").content.firstElementChild;
const IS_WIDE = BARE_BOARD?.viewBox.baseVal.width > 3 * BARE_BOARD?.viewBox.baseVal.height;

function drawPuzzle(steps) {
  const board = BARE_BOARD.cloneNode(true);
  const layer = svgElement("g", { class: "steps" });
  steps.forEach((step, place) => layer.append(drawStep(step, place)));
  layer.append(...layer.querySelectorAll(".new")); // no neighbour may hide its thick outline
  board.append(layer);
  return board;
}

function boxAround(steps) {
  const low = [0, 1].map((axis) => Math.min(...steps.map((step) => step.shift[axis])));
  const high = [0, 1].map((axis) => Math.max(...steps.map((step) => step.shift[axis] + SHAPES[step.shape].size[axis])));
  return { x: low[0], y: low[1], width: high[0] - low[0], height: high[1] - low[1] };
}

// Room for the second figure on every side of the first, which so stays where it is.
function roomForOffsets() {
  const reach = Math.max(...SHAPES.slice(1).flatMap((shape) => shape.size));
  const [width, height] = SHAPES[STEPS[QUESTION.fixedFigure].shape].size;
  return { x: -reach, y: -reach, width: width + 2 * reach, height: height + 2 * reach };
}

let clipsMade = 0;

function drawFigures(steps, isAlone) {
  const [fixed, moving] = steps.map(({ id }) => STEPS[id]);
  const frame = boxAround([fixed, moving]);
  const { x, y, width, height } = isAlone ? frame : roomForOffsets();
  const clip = svgElement("clipPath", { id: `clip-${clipsMade++}` }, outlineOf(fixed));
  const overlap = outlineOf(moving, { transform: shiftOf(moving), fill: "url(#checks)", stroke: "none" });
  const layer = svgElement("g", { class: "steps" }, svgElement("rect", { ...frame, class: "frame" }));
  layer.append(...steps.map(drawStep), clip, svgElement("g", { "clip-path": `url(#${clip.id})` }, overlap));
  const viewBox = [x - 0.2, y - 0.2, width + 0.4, height + 0.4].join(" ");
  return svgElement("svg", { viewBox, role: "img", "aria-label": "The two figures in their frame" }, layer);
}

function listOptions(steps) {
  const list = element("ul", { className: "options" });
  for (const { id, isForced, isNew } of steps) {
    const item = element("li", {}, STEPS[id].words + (isForced ? " (forced)" : ""));
    item.classList.toggle("forced", isForced);
    item.classList.toggle("new", isNew && !isForced);
    item.classList.toggle("left-empty", STEPS[id].piece < 0);
    list.append(item);
  }
  if (steps.length === 0) list.append(element("li", { className: "left-empty" }, "no option yet"));
  return list;
}

const drawSteps = { puzzle: drawPuzzle, figures: drawFigures, cover: listOptions }[QUESTION.form];
const drawBoard = (node) => drawSteps(stepsAt(node), false);
const drawSolution = (node) =>
  drawSteps(stepsAt(node).filter(({ id }) => STEPS[id].piece >= 0).map((step) => ({ ...step, isNew: false })), true);
