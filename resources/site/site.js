// The static site. Each view has its own URL fragment. Imported text is only ever inserted as a
// text node, never as HTML.
"use strict";

const modelsListed = 300;
const commitsAroundIncident = 60;

// Data files are scripts that call benchtrailData(), because a page opened from disk may not use
// fetch().
const parts = new Map();
const arrivals = new Map();
window.benchtrailData = (name, data) => arrivals.get(name)(data);

function load(name) {
  if (!parts.has(name)) {
    parts.set(name, new Promise((resolve, reject) => {
      arrivals.set(name, resolve);
      document.head.append(make("script", {
        src: `benchtrail-site/${name}.js`,
        onerror: () => reject(new Error(`${name}.js is missing. Copy the whole folder of the site.`)),
      }));
    }));
  }
  return parts.get(name);
}

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

const dim = (text) => make("span", { className: "dim" }, text);
const paragraph = (...children) => make("p", {}, ...children);
const heading = (text) => make("h2", {}, text);
const change = (item) => item.change && make("span", { className: item.direction }, item.change);
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

function address(view, settings = {}) {
  const query = String(new URLSearchParams(Object.entries(settings).filter(([, value]) => value)));
  return `#/${view}${query && "?"}${query}`;
}

const link = (text, view, settings) => make("a", { href: address(view, settings) }, text);

function commitLink(commit) {
  return /^https?:\/\//.test(commit.url) ? make("a", { href: commit.url }, commit.name) : commit.name;
}

/** Each column is an array of its title, its CSS class, and a function that makes a row's cell. */
function table(rows, columns) {
  const line = (tag, cellOf) =>
    make("tr", {}, ...columns.map((column) => make(tag, { className: column[1] }, cellOf(column))));
  return make("table", {},
    make("thead", {}, line("th", (column) => column[0])),
    make("tbody", {}, ...rows.map((row) => line("td", (column) => column[2](row)))));
}

function sparkline(values) {
  const shape = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [picture, line] = [shape("svg"), shape("polyline")];
  const step = 120 / Math.max(values.length - 1, 1);
  picture.classList.add("sparkline");
  line.setAttribute("points", values.map((value, i) => `${i * step},${21 - value / 5}`).join(" "));
  picture.append(line);
  return picture;
}

const modelTable = (models) => table(models, [
  ["Model", "", (model) => link(model.name, "model", { name: model.name, machine: model.machine })],
  ["Shown", "wide dim", (model) => `${model.metric} on ${model.machine}`],
  ["History", "wide", (model) => sparkline(model.sparkline)],
  ["Latest", "number", (model) => model.latest],
  ["Regression", "number", change],
]);

const incidentTable = (incidents) => table(incidents, [
  ["Worst", "number", change],
  ["In", "", (incident) => link(incident.models, "incident", { id: incident.id })],
  ["Machines", "wide", (incident) => incident.machines],
  ["Cause", "short", (incident) => incident.cause],
  ["Commit", "wide dim", (incident) => incident.culprit],
  ["State", "wide dim short", (incident) => [incident.state, incident.owner && `owner ${incident.owner}`].filter(Boolean).join(" · ")],
]);

/** The plots of one model on one machine. They share their zoom and their chosen commit. */
class PlotStack {
  static shown = [];

  constructor(commits, onChange) {
    Object.assign(this, { commits, onChange, plots: [], window: null, chosen: -1 });
    this.commitLine = make("p", { className: "commit" });
  }

  /** `stretches` is a flat list of [start, end) pairs: the commit indices that have values. */
  static rowsOf(series) {
    const rows = [];
    for (let i = 0; i < series.stretches.length; i += 2) {
      for (let index = series.stretches[i]; index < series.stretches[i + 1]; ++index)
        rows.push([index, series.values[rows.length]]);
    }
    return rows;
  }

  addTo(parent, allSeries) {
    const format = (value, unit) => `${value.toLocaleString("en", { maximumSignificantDigits: 6 })} ${unit}`;
    parent.append(this.commitLine);
    for (const series of allSeries) {
      const { metric, unit, values } = series;
      if (values.every((value) => value === values[0]) && !(values.length && series.failures.length)) {
        const state = values.length ? `${format(values[0], unit)} at every measured commit` : "no value on the main line";
        parent.append(paragraph(`${metric}: `, dim(state)));
        continue;
      }
      const [readout, area] = [dim(""), make("div", { className: "plot" })];
      parent.append(make("figure", {}, make("figcaption", {}, unit ? `${metric} (${unit})` : metric, readout), area));
      this.addPlot(area, series, (index, value) => {
        readout.textContent = `${this.commits[index].name}: ${format(value, unit)}`;
      });
    }
    this.choose(this.chosen);
  }

  addPlot(area, series, onHover) {
    const rows = PlotStack.rowsOf(series);
    const plot = new Dygraph(area, rows, {
      labels: ["commit", "value"],
      legend: "never",
      colors: [colour("accent")],
      axisLineColor: colour("rule"),
      gridLineColor: colour("rule"),
      axisLabelFontSize: 12,
      stepPlot: series.is_exact,
      drawPoints: rows.length < 150,
      pointSize: 2,
      xRangePad: 6,
      yRangePad: 22,
      panEdgeFraction: 0.01,
      dateWindow: this.window ?? this.whole(),
      axes: {
        x: { drawGrid: false, axisLabelWidth: 80, ticker: (low, high, pixels) => this.ticks(low, high, pixels) },
        y: { axisLabelWidth: 54, axisLabelFormatter: (value) => String(Number(value.toPrecision(6))) },
      },
      underlayCallback: (canvas, box, graph) => this.paintMarks(canvas, box, graph, series),
      highlightCallback: (event, index, points) => onHover(index, points[0].yval),
      clickCallback: (event, index) => { this.choose(index); this.onChange(); },
      drawCallback: (graph, isFirst) => isFirst || this.zoom(graph.xAxisRange(), graph),
    });
    this.plots.push(plot);
    PlotStack.shown.push(plot);
  }

  whole() {
    return [0, Math.max(this.commits.length - 1, 1)];
  }

  /** dygraphs inserts labels as HTML, so a label is a date, or a name with only safe characters. */
  ticks(low, high, pixels) {
    const ticks = [];
    const step = Math.ceil((high - low) / Math.max(pixels / 130, 1)) || 1;
    for (let index = Math.ceil(Math.max(low, 0) + step / 3); index <= high && index < this.commits.length; index += step)
      ticks.push({ v: index, label: this.commits[index].date || this.commits[index].name.replace(/[^\w.-]/g, "_") });
    return ticks;
  }

  paintMarks(canvas, box, graph, series) {
    let labelsEnd = box.x;
    canvas.save();
    canvas.font = "600 12px system-ui, sans-serif";
    for (const finding of [...series.findings].sort((a, b) => a.commit - b.commit)) {
      const [left, right] = [graph.toDomXCoord(finding.previous), graph.toDomXCoord(finding.commit)];
      const width = canvas.measureText(finding.change).width;
      const x = Math.min(right + 5, box.x + box.w - width);
      canvas.fillStyle = colour(finding.direction);
      canvas.globalAlpha = 0.16;
      canvas.fillRect(Math.min(left, right - 3), box.y, Math.max(right - left, 3), box.h);
      canvas.globalAlpha = 1;
      if (x >= labelsEnd && right <= box.x + box.w) {
        canvas.fillText(finding.change, x, box.y + 12);
        labelsEnd = x + width + 6;
      }
    }
    canvas.fillStyle = colour("regression");
    for (const index of series.failures)
      canvas.fillText("×", graph.toDomXCoord(index) - 4, box.y + box.h - 3);
    canvas.fillStyle = colour("dim");
    if (this.chosen >= 0)
      canvas.fillRect(graph.toDomXCoord(this.chosen), box.y, 1, box.h);
    canvas.restore();
  }

  zoom(range, leader) {
    if (this.isRedrawing)
      return;
    const [first, last] = this.whole();
    this.window = range[0] <= first && range[1] >= last ? null : range;
    this.redraw(leader);
    this.onChange();
  }

  redraw(except) {
    this.isRedrawing = true;
    for (const plot of this.plots.filter((one) => one !== except))
      plot.updateOptions({ dateWindow: this.window ?? this.whole() });
    this.isRedrawing = false;
  }

  choose(index) {
    const commit = this.commits[index];
    this.chosen = index;
    this.commitLine.replaceChildren(...(commit
      ? [commitLink(commit), ` ${commit.subject} `, dim([commit.date, commit.tags].filter(Boolean).join(" · "))]
      : [dim("Drag or pinch to zoom, and double-click to see all. Click a point for its commit.")]));
    this.redraw();
  }
}

async function loadModel(name) {
  const index = (await load("models")).models.findIndex((model) => model.name === name);
  if (index < 0)
    throw new Error(`This site has no model ${name}.`);
  return load(`model-${index}`);
}

// Each view loads what it needs, and then returns a function that fills the page.
const views = {
  async ""(site) {
    const open = site.incidents.filter((incident) => incident.is_open);
    return (page) => page.append(
      make("h1", {}, site.open_count ? `${site.open_count} open ${site.open_count > 1 ? "incidents" : "incident"}` : "No open incident"),
      paragraph(dim(site.facts)),
      open.length ? incidentTable(open) : "",
      heading("Models"),
      modelTable(site.models),
      site.model_count > site.models.length ? paragraph(link(`All ${site.model_count} models`, "models")) : "");
  },

  async incidents(site) {
    const omitted = site.incident_count - site.incidents.length;
    return (page) => page.append(
      make("h1", {}, "Incidents"),
      site.incidents.length ? incidentTable(site.incidents) : paragraph("Nothing has moved."),
      omitted ? paragraph(dim(`${omitted} more are left out. "benchtrail triage --all" lists them.`)) : "");
  },

  async models(site, settings) {
    const { models } = await load("models");
    const list = make("div");
    const filter = make("input", { type: "search", placeholder: "Filter by words", ariaLabel: "Filter", value: settings.filter ?? "" });
    filter.oninput = () => {
      const words = filter.value.toLowerCase().split(" ");
      const found = models.filter((model) => words.every((word) => model.name.toLowerCase().includes(word)));
      const shown = found.slice(0, modelsListed);
      list.replaceChildren(modelTable(shown), paragraph(dim(`${shown.length} of ${models.length} models.`)));
      history.replaceState(null, "", address("models", { filter: filter.value }));
    };
    return (page) => {
      page.append(make("h1", {}, "Models"), filter, list);
      filter.oninput();
    };
  },

  async model(site, settings) {
    const [{ machines }, { commits }] = await Promise.all([loadModel(settings.name), load("commits")]);
    const { machine, series } = machines.find((one) => one.machine === settings.machine) ?? machines[0];
    const indexOf = (name) => commits.findIndex((commit) => commit.name === name);
    const nameAt = (index) => commits[Math.min(Math.max(Math.round(index), 0), commits.length - 1)].name;
    const here = { name: settings.name, machine };
    let saving = 0;
    const stack = new PlotStack(commits, () => {
      const [from, to] = stack.window?.map(nameAt) ?? [];
      clearTimeout(saving); // browsers limit how often the address may change
      saving = setTimeout(() => stack.commitLine.isConnected
        && history.replaceState(null, "", address("model", { ...here, from, to, commit: commits[stack.chosen]?.name })), 150);
    });
    const [from, to] = [indexOf(settings.from), indexOf(settings.to)];
    stack.window = from >= 0 && to > from ? [from, to] : null;
    stack.chosen = indexOf(settings.commit);
    const findings = series.flatMap((one) => one.findings.map((finding) => ({ ...finding, metric: one.metric })));
    const choices = machines.map((one) => Object.assign(
      link(one.machine, "model", { ...here, machine: one.machine }), { ariaCurrent: one.machine === machine ? "true" : null }));
    return (page) => {
      page.append(make("h1", {}, settings.name),
        make("div", { className: "choices" }, ...choices, link("All commits", "model", here)));
      stack.addTo(page, series);
      if (findings.length) {
        page.append(heading("Findings"), table(findings, [
          ["Change", "number", change],
          ["Metric", "", (finding) => finding.metric],
          ["Values", "number wide", (finding) => finding.values],
          ["Kind", "wide dim", (finding) => finding.type],
          ["First seen at", "short", (finding) => commitLink(commits[finding.commit])],
          ["Subject", "wide dim", (finding) => commits[finding.commit].subject],
        ]));
      }
    };
  },

  async incident(site, settings) {
    const index = site.incidents.findIndex((incident) => incident.id === settings.id);
    if (index < 0)
      throw new Error(`This site has no incident ${settings.id}.`);
    const [incident, { commits }] = await Promise.all([load(`incident-${index}`), load("commits")]);
    const worst = incident.findings[0];
    const { series } = (await loadModel(worst.name)).machines.find((one) => one.machine === worst.machine);
    const stack = new PlotStack(commits, () => {});
    stack.window = [Math.max(incident.previous - commitsAroundIncident, 0),
      Math.min(incident.commit + commitsAroundIncident, stack.whole()[1])];
    const facts = [`Cause: ${incident.cause}`, incident.culprit, incident.decision || incident.state,
      incident.owner && !incident.decision && `owner ${incident.owner}`];
    const counted = (title, shown, all) => heading(all > shown.length ? `${title} (${shown.length} of ${all})` : title);
    return (page) => {
      page.append(
        make("h1", {}, change(incident), ` in ${worst.metric} of ${worst.name} on ${worst.machine}`),
        paragraph(facts.filter(Boolean).join(" · ")),
        incident.why && paragraph(`Why: ${incident.why}`),
        make("ul", {}, ...incident.evidence.map((reading) => make("li", {}, reading))));
      stack.addTo(page, series.filter((one) => one.metric === worst.metric));
      page.append(
        counted("Suspect commits", incident.suspects, incident.suspect_count),
        table(incident.suspects, [
          ["Commit", "short", commitLink],
          ["Subject", "", (suspect) => suspect.subject],
          ["Changes", "wide dim", (suspect) => suspect.files],
        ]),
        counted("What moved", incident.findings, incident.finding_count),
        table(incident.findings, [
          ["Change", "number", change],
          ["Model", "", (finding) => link(finding.name, "model", { name: finding.name, machine: finding.machine, commit: commits[incident.commit].name })],
          ["Metric", "", (finding) => finding.metric],
          ["Machine", "", (finding) => finding.machine],
          ["Values", "number wide", (finding) => finding.values],
        ]));
    };
  },
};

// Counts the calls of show(), so that a view that loads slowly cannot replace a newer one.
let latestShowing = 0;

async function show() {
  const showing = ++latestShowing;
  const [, view = "", query] = location.hash.match(/^#\/([a-z]*)(?:\?(.*))?$/) ?? [];
  let notices = [];
  let fill;
  try {
    const site = await load("overview");
    notices = site.notices;
    document.title = `${site.name} – benchmarks`;
    document.querySelector("header").replaceChildren(
      link(site.name || "Overview", ""), link("Incidents", "incidents"), link("Models", "models"));
    fill = await views[Object.hasOwn(views, view) ? view : ""](site, Object.fromEntries(new URLSearchParams(query)));
  } catch (error) {
    fill = (page) => page.append(make("h1", {}, "Not found"), paragraph(error.message));
  }
  if (showing !== latestShowing)
    return;
  const page = document.querySelector("main");
  PlotStack.shown.splice(0).forEach((plot) => plot.destroy());
  page.replaceChildren(...notices.map((notice) => make("p", { className: "notice" }, notice)));
  fill(page);
}

addEventListener("hashchange", () => show().then(() => scrollTo(0, 0)));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", show); // redraw the plots in the new colours
show();
