import { attribute, select, tagOf } from "../lib/dom.js";

const MOST_MARKS = 10;

/**
 * Runs in the page's own world, where frameworks in development mode leave notes on elements. For each element of the
 * document: where its tag is written, then where the component that wrote it is used, and so on outwards.
 * @param {{ most: number }} request
 */
export default function readMarks({ most }) {
  const own = (element, name) => Object.getOwnPropertyDescriptor(element, name)?.value;
  const nameOf = (type) =>
    typeof type === "string" ? type : (type?.displayName ?? type?.name ?? type?.render?.name ?? type?.__name ?? "");
  const words = (props) =>
    Object.fromEntries(
      Object.entries(props ?? {}).filter(([, value]) => typeof value === "string" && value.length < 300),
    );

  /** React 19 keeps the stack of the call that made each element, and React 18 what the compiler passed it. */
  function* react(element) {
    const key = Object.keys(element).find((name) => name.startsWith("__reactFiber$"));
    for (let each = key && own(element, key); each; each = each._debugOwner ?? each.owner) {
      const name = nameOf(each.type ?? each);
      const frames = (each._debugStack ?? each.debugStack)?.stack?.split("\n") ?? [];
      // Below the message and React's own `jsx` stands the caller, unless a library wraps `jsx`.
      const caller = frames.slice(2, 5).find((frame) => !/^\s*at (\S+\.)?(jsx\w*|createElement) /.test(frame));
      const place = /^\s*at (?:[^(]*? \()?(.+?):(\d+):(\d+)\)?$/.exec(caller ?? "");
      const { fileName: file, lineNumber: line, columnNumber: column } = each._debugSource ?? {};
      if (file) yield { name, file, line, column: column - 1 };
      else if (place) yield { name, script: place[1], line: +place[2], column: +place[3] - 1 };
      else yield { name };
    }
  }

  /** Vue names only files. A slot's content has the component that wrote it as its context. */
  function* vue(element) {
    for (let node = own(element, "__vnode"); node?.ctx; node = node.ctx.vnode) {
      const name = node.type?.__file?.replace(/^.*\/|\.\w+$/g, "") ?? nameOf(node.type);
      yield { name, file: node.ctx.type.__file, attributes: words(node.props) };
    }
  }

  function* svelte(element) {
    const { loc, parent } = own(element, "__svelte_meta") ?? {};
    // Svelte 4, which also gives `char`, counts lines from 0.
    if (loc) yield { name: tagOf(element), ...loc, line: loc.line + Number("char" in loc) };
    for (let each = parent; each; each = each.parent) {
      if (each.type === "component")
        yield { name: each.componentTag, file: each.file, line: each.line, column: each.column };
    }
  }

  function* astro(element) {
    const read = (name) => attribute(element, `data-astro-source-${name}`);
    if (read("file")) yield { name: tagOf(element), file: read("file"), line: parseInt(read("loc"), 10) };
  }

  const marksOf = (element) =>
    [react, vue, svelte, astro].map((read) => [...read(element).take(MOST_MARKS)]).find((marks) => marks.length) ?? [];
  const all = select(document, "*");
  return JSON.stringify({ count: all.length, marks: all.slice(0, most).map(marksOf) });
}
