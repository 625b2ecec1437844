// Sorts, filters and pages a long table. Only one page of rows is ever in the document.
// What was chosen is kept in the URL, as in ?runs.strategy=memo&runs.sort=-wall_s.

const PAGE_ROWS = 25;
const CHOICES = ["family", "strategy", "status", "outcome", "verdict"];
const MOST_CHOICES = 500;

const STOPPED = /^(timeout|node_limit|memory_limit|skipped|unsupported)$/;
// A number keeps its unit, so that "200 ms" is one word.
const WORD = /[\d.,]+ (?:[µμumn]?s|[kmg]ib|b)(?!\S)|\S+/g;

class Grid {
  static opened = []; // the rows that are open, with how to close each; the latest is last

  static closeLatest() {
    Grid.opened = Grid.opened.filter(({ cell }) => cell.isConnected);
    Grid.opened.at(-1)?.close();
  }

  constructor(root) {
    this.name = root.id.replace("grid-", "");
    this.columns = [...root.children].map((block) => JSON.parse(block.textContent));
    this.byKey = new Map(this.columns.map((column) => [column.key, column]));
    this.visible = this.columns.filter((column) => column.title);
    this.order = []; // column keys, the latest first; "-" marks a descending one
    this.body = element("tbody");
    this.heads = this.visible.map((column) => this.head(column));
    const table = element("table", {}, element("thead", {}, element("tr", {}, ...this.heads)), this.body);
    this.stated = element("p", { className: "stated" });
    root.replaceChildren(this.controls(), this.stated, element("div", { className: "scroll" }, table));
    this.restore();
  }

  head(column) {
    const cell = element("th", { scope: "col", className: column.kind });
    cell.append(element("button", { onclick: () => this.change(() => this.sortBy(column.key)) }, column.title));
    cell.dataset.key = column.key;
    return cell;
  }

  controls() {
    this.search = element("input", { type: "search", placeholder: "Filter", ariaLabel: "Filter rows" });
    this.search.autocomplete = "off"; // or the browser would restore its own idea of the value
    this.search.oninput = () => this.change(() => this.filter(), "typing");
    const offered = this.columns.filter(({ key, values }) => CHOICES.includes(key) && values.length <= MOST_CHOICES);
    this.menus = offered.map((column) => this.menu(column));
    const save = element("button", { className: "save", onclick: () => this.save() }, "Download CSV");
    this.count = element("output");
    this.back = this.pager("Previous", -PAGE_ROWS);
    this.next = this.pager("Next", PAGE_ROWS);
    const parts = [this.search, ...this.menus, save, this.count, this.back, this.next];
    return element("div", { className: "controls" }, ...parts);
  }

  menu(column) {
    const menu = element("select", { name: column.key, ariaLabel: column.key }, new Option(`Any ${column.key}`, ""));
    menu.append(...column.values.filter((value) => value !== null).map((value) => new Option(value, value)));
    menu.autocomplete = "off";
    menu.onchange = () => this.change(() => this.filter());
    return menu;
  }

  // It is only marked as disabled, since a button that really is drops the focus.
  pager(words, step) {
    const button = element("button", {}, words);
    button.onclick = () => {
      if (button.ariaDisabled !== "true") this.change(() => this.show(this.first + step));
    };
    return button;
  }

  restore() {
    const query = new URLSearchParams(location.search);
    const own = String([...query].filter(([key]) => key.startsWith(`${this.name}.`)));
    this.lastChange = null;
    if (own === this.inUrl) return; // a link within the page leaves open rows open
    this.inUrl = own;
    const given = (key) => query.get(`${this.name}.${key}`) ?? "";
    this.search.value = given("filter");
    for (const menu of this.menus) {
      menu.selectedIndex = Math.max(0, [...menu.options].findIndex(({ value }) => value === given(menu.name)));
    }
    this.order = given("sort").split(",").filter((key) => this.byKey.has(key.replace(/^-/, "")));
    this.sort((Math.max(1, parseInt(given("page")) || 1) - 1) * PAGE_ROWS);
  }

  // Each change is a step that Back undoes. All the letters of a filter are one.
  change(apply, kind = null) {
    const continues = kind !== null && kind === this.lastChange;
    this.lastChange = kind;
    this.inUrl = null;
    apply();
    const url = new URL(location.href);
    const page = this.first ? this.first / PAGE_ROWS + 1 : "";
    const state = { filter: this.search.value, sort: this.order.join(","), page };
    for (const [key, value] of [...Object.entries(state), ...this.menus.map((menu) => [menu.name, menu.value])]) {
      if (value) url.searchParams.set(`${this.name}.${key}`, value);
      else url.searchParams.delete(`${this.name}.${key}`);
    }
    try {
      if (url.href !== location.href) history[continues ? "replaceState" : "pushState"](null, "", url);
    } catch {
      // A page in a sandboxed frame has no URL to change, and works without.
    }
  }

  sortBy(key) {
    const latest = this.order[0] === key ? `-${key}` : key;
    this.order = [latest, ...this.order.filter((other) => other.replace(/^-/, "") !== key)].slice(0, 3);
    this.sort();
  }

  // Empty cells go last either way. The sort is stable, so the earlier ones break ties.
  sort(first = 0) {
    this.sorted = [...this.columns[0].codes.keys()];
    for (const key of [...this.order].reverse()) {
      const column = this.byKey.get(key.replace(/^-/, ""));
      const [direction, rank] = [key.startsWith("-") ? -1 : 1, ranks(column)];
      const keys = Int32Array.from(column.codes, (code) => direction * rank[code] || rank.length + 1);
      this.sorted.sort((a, b) => keys[a] - keys[b]);
    }
    for (const head of this.heads) {
      const directions = { [head.dataset.key]: "ascending", [`-${head.dataset.key}`]: "descending" };
      head.ariaSort = directions[this.order[0]] ?? null;
    }
    this.filter(first);
  }

  filter(first = 0) {
    let rows = this.sorted;
    for (const menu of this.menus.filter((each) => each.value)) {
      rows = rows.filter((row) => valueAt(this.byKey.get(menu.name), row) === menu.value);
    }
    for (const word of this.search.value.toLowerCase().replace(/\s+/g, " ").match(WORD) ?? []) {
      const sought = word.replace(/ [uμ]s$/, " µs");
      rows = rows.filter((row) => this.words(row).includes(sought));
    }
    this.rows = rows;
    this.stated.textContent = this.statement();
    this.show(first < rows.length ? first : 0);
  }

  // All that the row shows.
  words(row) {
    this.searchable ??= [];
    this.searchable[row] ??= this.visible.map((column) => this.text(column, row)).join("\t").toLowerCase();
    return this.searchable[row];
  }

  // Paper has no controls to show which rows these are.
  statement() {
    const chosen = this.menus.filter((menu) => menu.value).map((menu) => `${menu.name} is ${menu.value}`);
    const filters = [...chosen, ...(this.search.value.trim() ? [`the row has “${this.search.value.trim()}”`] : [])];
    const sorted = this.order.length ? this.byKey.get(this.order[0].replace(/^-/, "")).label : "";
    return [
      filters.length ? `Filtered from ${SHOW.count(this.sorted.length)} rows: ${filters.join("; ")}.` : "",
      sorted && `Sorted by ${sorted}${this.order[0].startsWith("-") ? ", descending" : ""}.`,
    ].join(" ").trim();
  }

  show(first) {
    const page = this.rows.slice(first, first + PAGE_ROWS);
    const [from, to, of] = [first + 1, first + page.length, this.rows.length].map(SHOW.count);
    this.first = first;
    this.body.replaceChildren(...page.map((row) => this.line(row)));
    this.count.value = page.length ? `${from}–${to} of ${of}` : "No row matches";
    this.back.ariaDisabled = String(first === 0);
    this.next.ariaDisabled = String(first + PAGE_ROWS >= this.rows.length);
  }

  save() {
    const href = URL.createObjectURL(new Blob([toCsv(this.columns, this.rows)], { type: "text/csv" }));
    element("a", { href, download: `${this.name}-filtered.csv` }).click();
  }

  isStopped(row) {
    return STOPPED.test(valueAt(this.byKey.get("outcome") ?? this.byKey.get("status"), row));
  }

  text(column, row) {
    const value = valueAt(column, row);
    const other = (key) => valueAt(this.byKey.get(key), row);
    if (column.key === "solved_repeats") return `${value}/${other("repeats")}`;
    if (value !== null) return shown(column, value);
    if (column.key !== "answer") return "–";
    const bounds = (other("lower") ?? other("upper")) !== null && `${other("lower") ?? "?"} to ${other("upper") ?? "?"}`;
    return [this.isStopped(row) && "unsolved", bounds].filter(Boolean).join(": ") || "–";
  }

  line(row) {
    const cells = this.visible.map((column) => element("td", { className: column.kind }, this.text(column, row)));
    const opener = element("button", { className: "opener", ariaExpanded: "false" }, ...cells[0].childNodes);
    cells[0].append(opener);
    const states = ["verdict", "outcome", "status"].map((key) => valueAt(this.byKey.get(key), row) ?? "");
    const failed = states.some((state) => /^(wrong|crashed)$/i.test(state));
    const look = failed ? " wrong" : this.isStopped(row) ? " unsolved" : "";
    const line = element("tr", { className: `row${look}` }, ...cells);
    cells[0].dataset.strategy = valueAt(this.byKey.get("strategy"), row);
    line.onclick = (event) => {
      if (event.target === opener || getSelection().isCollapsed) this.toggle(line, opener, row);
    };
    return line;
  }

  toggle(line, opener, row) {
    const opens = opener.ariaExpanded !== "true";
    opener.ariaExpanded = String(opens);
    if (!opens) return line.nextElementSibling.remove();
    const close = () => {
      this.toggle(line, opener, row);
      opener.focus();
    };
    const cell = element("td", { colSpan: this.visible.length }, detail(this.columns, row, close));
    line.after(element("tr", { className: "detail" }, cell));
    const entry = { cell, close };
    const remember = () => (Grid.opened = [...Grid.opened.filter((other) => other !== entry), entry]);
    cell.onpointerdown = remember;
    for (const part of [cell, opener]) part.addEventListener("focusin", remember);
    remember();
  }
}

