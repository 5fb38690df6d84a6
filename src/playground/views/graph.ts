// Tours of a graph that the visitor types or pastes as a list of edges.
import type { DrawOptions, ParsedGraph, Problem, Square } from "../../index.js";
import { formatPosition, KnightwiseError, parseGraph, toTour, verifyTour } from "../../index.js";
import { counted, grouped, sentence } from "../../words.js";
import { byId, create, input } from "../dom.js";
import type { Changes, Page, View } from "../page.js";
import { on, say } from "../report.js";
import type { Scene } from "../scene.js";
import { recall } from "../solver.js";
import { followSearch, nounOf } from "./best.js";
import { counting } from "./counts.js";

const EXAMPLE = `from,to,weight
Hall,Study,4
Hall,Kitchen,7
Hall,Library,6
Study,Library,2
Library,Attic,9
Attic,Garden,8
Study,Attic,5
Garden,Kitchen,3
Kitchen,Cellar,2
Cellar,Garden,4
Cellar,Hall,5`;

/** The address holds the text, and a browser takes only so long an address. */
const LONGEST_TEXT = 200_000;
const MOST_SPOKEN = 40;
/** More weights than this would hide the edges. */
const MOST_WEIGHTS = 100;

interface Question extends ParsedGraph {
  readonly names: readonly string[];
  readonly problem: Problem;
}

function questionOf({ edges = EXAMPLE, directed, from, to, closed }: Scene): Question {
  if (edges.length > LONGEST_TEXT)
    throw new KnightwiseError(
      "too-large",
      `the playground takes a graph of up to ${grouped(LONGEST_TEXT)} characters; the command line takes more`,
    );
  const parsed = parseGraph(edges, { directed });
  const { graph, require } = parsed;
  const names = [...new Set([...(graph.vertices ?? []), ...graph.edges.flat()].map(String))];
  return { ...parsed, names, problem: { graph, require, start: from, end: to, closed } };
}

function describe(scene: Scene, { names, graph }: Question, noun = "tour"): string {
  const ends = [scene.from && `, from ${scene.from}`, scene.to && `, to ${scene.to}`].filter(Boolean).join("");
  const size = `${grouped(names.length)} vertices and ${counted(graph.edges.length, graph.directed ? "one-way edge" : "edge")}`;
  return `Asked for: ${scene.closed && noun === "tour" ? "closed " : ""}${noun}s of a graph with ${size}${ends}.`;
}

function showSettings(scene: Scene, { names }: Question): void {
  if (document.activeElement !== input("edges")) input("edges").value = scene.edges ?? EXAMPLE;
  for (const end of ["from", "to"] as const) {
    byId(end).replaceChildren(...["", ...names].map((value) => create("option", { value }, value || "Anywhere")));
    input(end).value = scene[end] ?? "";
  }
  input("graph-target").value = scene.target ?? "";
}

export function graphView(page: Page): View {
  /** An open route is never drawn with a closing move, which was not asked for and is not counted. */
  function draw(
    { graph, names, weights = [] }: Question,
    squares: readonly Square[],
    options: DrawOptions = {},
  ): string {
    const { closed } = page.scene;
    const list = squares.length > 0 ? formatPosition({ graph, moves: squares }, "list") : "";
    const visited = new Set(squares);
    const holes = names.filter((name) => !visited.has(name));
    const route = { graph, holes, moves: squares };
    const forbid =
      !closed && squares.length > 2 && verifyTour(squares, route).closed
        ? [[squares[0], squares.at(-1) as Square] as const]
        : [];
    const overlays =
      squares.length > 0
        ? [{ subject: { ...route, forbid }, options: { style: "line" as const }, parts: ".line" }]
        : [];
    const shown = weights.length > MOST_WEIGHTS ? [] : weights.filter(([, , weight]) => Number.isFinite(weight));
    page.board.drawGraph({ subject: { graph }, options: { ...options, weights: shown }, overlays }, list);
    return squares.length > MOST_SPOKEN ? "Moves lists it." : `${squares.join(", ")}.`;
  }

  async function show(scene: Scene): Promise<void> {
    const question = questionOf(scene);
    const { problem, weights } = question;
    const asked = describe(scene, question, nounOf(scene));
    showSettings(scene, question);
    draw(question, []);
    if (scene.show === "count") {
      const { undirected, directed } = await counting(
        page,
        JSON.stringify(problem),
        describe(scene, question),
        (isTrial) => recall("countTours", problem, isTrial),
      );
      return say(
        `${counted(undirected, "tour")}.`,
        directed !== undirected && `With a direction of travel, ${grouped(directed)}.`,
        describe(scene, question),
      );
    }
    if (scene.target === "lightest" && !weights)
      return say("These edges have no weights. Give each line a whole number after its two names.");
    say("Searching…");
    const result = scene.target
      ? await followSearch(page, problem, ({ squares }) => `${draw(question, squares)}\n${asked}`, weights)
      : await recall("findTour", problem);
    if (result?.status === "found")
      say(`A ${scene.closed ? "closed " : ""}tour: ${draw(question, toTour(result.tour).squares)}`, asked);
    else if (result?.status === "unknown") say("The search ran out of time.", asked);
    else if (result) {
      draw(question, [], { marked: result.reason.squares });
      say(`There is no ${nounOf(scene)}.`, sentence(`the reason: ${result.reason.message}`), asked);
    }
  }

  /** An end that the new graph lacks is given up. */
  function withEdges(edges: string): Changes {
    const { names } = questionOf({ ...page.scene, edges });
    const [from, to] = [page.scene.from, page.scene.to].map((end) => names.find((name) => name === end));
    return { edges, from, to };
  }

  on("graph-form", "submit", () => page.change(withEdges(input("edges").value)));
  for (const end of ["from", "to"]) on(end, "change", () => page.change({ [end]: input(end).value || undefined }));
  on("graph-target", "change", () =>
    page.change({ target: (input("graph-target").value || undefined) as Scene["target"] }),
  );
  on("graph-count", "click", () => page.change({ show: page.scene.show ? undefined : "count" }));

  return { check: (scene) => void verifyTour([], questionOf(scene).problem), show };
}
