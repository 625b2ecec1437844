"use strict";
// How the values of the long tables are shown, ordered and saved. Data reaches the page as text nodes alone.

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Made once, since a filter formats every row.
const THREE_DIGITS = new Intl.NumberFormat("en", { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });
const PERCENT = new Intl.NumberFormat("en", { style: "percent", minimumFractionDigits: 1 });
const WHOLE = new Intl.NumberFormat("en");

function scaled(value, units) {
  const [scale, unit] = units.find(([least]) => value >= least) ?? units.at(-1);
  return value === 0 ? "0" : `${THREE_DIGITS.format(value / scale)} ${unit}`;
}

const SHOW = {
  count: (value) => WHOLE.format(value),
  amount: (value) => WHOLE.format(value),
  share: (value) => PERCENT.format(value),
  seconds: (value) => scaled(Number(value.toPrecision(3)), [[1, "s"], [1e-3, "ms"], [1e-6, "µs"], [1e-9, "ns"]]),
  bytes: (value) =>
    value < 1024 ? `${value} B` : scaled(value, [[2 ** 30, "GiB"], [2 ** 20, "MiB"], [2 ** 10, "KiB"]]),
};

// Counts can be longer than a number holds, and estimates (1.2e+345) larger.
function magnitude(digits) {
  const [mantissa, exponent] = digits.toLowerCase().split("e");
  return mantissa.split(".")[0].length + Number(exponent ?? 0);
}

const ORDER = {
  name: new Intl.Collator("en", { numeric: true }).compare,
  digits: (a, b) => magnitude(a) - magnitude(b) || (a < b ? -1 : Number(a > b)),
};

// A column holds each distinct value once, in `values`, and for each row its place there, in `codes`.
const valueAt = (column, row) => column?.values[column.codes[row]] ?? null;

function ranks(column) {
  if (!column.ranks) {
    const order = ORDER[column.kind] ?? ((a, b) => a - b);
    const places = [...column.values.keys()].filter((place) => column.values[place] !== null);
    places.sort((a, b) => order(column.values[a], column.values[b]));
    column.ranks = new Int32Array(column.values.length);
    places.forEach((place, rank) => (column.ranks[place] = rank + 1));
  }
  return column.ranks;
}

function shown(column, value) {
  return (SHOW[column.kind] ?? String)(value);
}

// As in runs.csv, an apostrophe keeps a spreadsheet from taking a name for a formula.
function csvCell(value) {
  const text = typeof value === "string" ? value.replace(/^[=+\-@']/, "'$&") : String(value ?? "");
  return /[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function toCsv(columns, rows) {
  const cells = columns.map((column) => column.values.map(csvCell));
  const lines = rows.map((row) => columns.map((column, at) => cells[at][column.codes[row]]));
  return [columns.map((column) => csvCell(column.key)), ...lines].map((line) => `${line.join(",")}\r\n`).join("");
}

