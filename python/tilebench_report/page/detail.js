// What an opened row shows: its instance's picture, and every column in words.

const PICTURES = new Map([...document.querySelectorAll("template")].map((each) => [each.dataset.instance, each]));
const NO_PICTURE = JSON.parse(document.querySelector("#no-picture script").textContent);

const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

function picture(instance) {
  if (PICTURES.has(instance)) return PICTURES.get(instance).content.cloneNode(true);
  const [why, command] = NO_PICTURE.tooLarge.includes(instance)
    ? ["It is too large for the page. Store the suite's instances, and draw this one's case:",
       "tilebench generate CONFIG -o DIR\ntilebench solve PROBLEM DIR/instances/FILE --case N --svg picture.svg"]
    : [`${NO_PICTURE.why} This draws it:`, `${NO_PICTURE.command}=${quoted(instance)}`];
  return element("div", { className: "missing" }, `No picture. ${why}`, element("pre", {}, command));
}

function fact(column, value) {
  const grouped = column.kind === "digits" && /^\d{1,21}$/.test(value);
  const words = grouped ? BigInt(value).toLocaleString("en") : shown(column, value);
  return element("div", {}, element("dt", {}, column.label), element("dd", {}, words));
}

function detail(columns, row, close) {
  const known = columns.filter((column) => valueAt(column, row) !== null);
  const facts = element("dl", {}, ...known.map((column) => fact(column, valueAt(column, row))));
  const back = element("button", { className: "back", onclick: close }, "Back to the row");
  return element("div", { className: "opened" }, picture(valueAt(columns[0], row)), element("div", {}, facts, back));
}

