// Chooses among the plots of a figure, and picks one strategy out of them.

function addTabs(figure) {
  const images = [...figure.querySelectorAll("picture")];
  if (images.length < 2) return;
  const choose = (chosen) =>
    images.forEach((image, at) => {
      image.hidden = at !== chosen;
      tabs[at].ariaPressed = String(at === chosen);
    });
  const tabs = images.map((image, at) => element("button", { onclick: () => choose(at) }, image.dataset.subject));
  figure.querySelector(".heading").append(...tabs);
  choose(0);
}

// The lines whose ids start so come to the front, and those of the other strategies fade.
function pickedOut(url, start) {
  const bytes = Uint8Array.from(atob(url.split(",")[1]), (letter) => letter.charCodeAt(0));
  const plot = new DOMParser().parseFromString(new TextDecoder().decode(bytes), "image/svg+xml");
  for (const line of plot.querySelectorAll('g[id^="of"]')) {
    if (line.id.startsWith(start)) line.parentNode.append(line);
    else line.setAttribute("opacity", "0.12");
  }
  return `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(plot))}`;
}

function addPicking(figure) {
  const buttons = [...figure.querySelectorAll(".pickers button")];
  const layouts = [...figure.querySelectorAll("source, img")].map((layout) => {
    const key = layout.srcset ? "srcset" : "src";
    return { layout, key, whole: layout[key] };
  });
  for (const button of buttons) {
    button.onclick = () => {
      const picks = button.ariaPressed !== "true";
      for (const other of buttons) other.ariaPressed = String(picks && other === button);
      for (const { layout, key, whole } of layouts) layout[key] = picks ? pickedOut(whole, button.dataset.lines) : whole;
    };
  }
}

