// Starts the page.

document.querySelectorAll(".tabbed").forEach(addTabs);
document.querySelectorAll(".plots").forEach(addPicking);
const GRIDS = [...document.querySelectorAll(".grid")].map((root) => new Grid(root));

addEventListener("popstate", () => GRIDS.forEach((grid) => grid.restore()));

// A click on a picture leaves the focus nowhere, so the row that was last opened or clicked is remembered.
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.target.matches("input, select")) Grid.closeLatest();
});

// Many strategies are cards from the start. A few become so in a window that is too narrow for them.
const SCOREBOARD = document.querySelector("#scoreboard:not(.cards)");
function fitScoreboard() {
  SCOREBOARD?.classList.remove("cards");
  SCOREBOARD?.classList.toggle("cards", innerWidth <= 600 || SCOREBOARD.offsetWidth > SCOREBOARD.parentNode.clientWidth);
}
addEventListener("resize", fitScoreboard);
fitScoreboard();
