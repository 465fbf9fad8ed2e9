// The page's side of MCP Apps: JSON-RPC with the host over postMessage. When a call ends, its session's review is read.

const PROTOCOL = "2026-01-26";
const REVIEWS = "ui://makeready/review/";
// In a conversation, the review scrolls within this many pixels.
const TALLEST = 720;

const app = document.documentElement;
const waiting = new Map();
let requests = 0;
let session = "default";
let context = {};

const post = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");

function ask(method, params) {
  const id = ++requests;
  post({ id, method, params });
  return new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
}

function reportHeight() {
  const most = Math.min(TALLEST, context.containerDimensions?.maxHeight ?? TALLEST);
  const height = Math.min(most, Math.ceil(document.body.getBoundingClientRect().height));
  post({ method: "ui/notifications/size-changed", params: { height } });
}

function say(words) {
  const line = Object.assign(document.createElement("p"), { className: "waiting", role: "status" });
  line.textContent = words;
  document.body.replaceChildren(line);
}

function adopt(changes) {
  context = { ...context, ...changes };
  if (context.theme) app.dataset.theme = context.theme;
  const mayGrow = context.displayMode !== "fullscreen" && context.availableDisplayModes?.includes("fullscreen");
  app.toggleAttribute("data-may-grow", Boolean(mayGrow));
}

async function showReview(result) {
  if (result.isError) return say(`Nothing was measured. ${result.content?.[0]?.text ?? ""}`);
  try {
    const { contents } = await ask("resources/read", { uri: REVIEWS + encodeURIComponent(session) });
    // Our own templates wrote this, and escaped all that came from a page.
    document.body.innerHTML = contents[0].text;
    document.dispatchEvent(new Event("review-replaced"));
  } catch (error) {
    say(`The review cannot be shown here. ${Object(error).message}`);
  }
}

const notifications = new Map(
  Object.entries({
    "ui/notifications/tool-input": (input) => {
      session = input.arguments?.session ?? "default";
    },
    "ui/notifications/tool-result": showReview,
    "ui/notifications/tool-cancelled": () => say("The measurement was cancelled."),
    "ui/notifications/host-context-changed": adopt,
  }),
);

addEventListener("message", ({ source, data }) => {
  if (source !== parent || data?.jsonrpc !== "2.0") return;
  const { id, method, params, result, error } = data;
  if (!method) {
    waiting.get(id)?.[error ? "reject" : "resolve"](error ?? result);
    waiting.delete(id);
  } else if (id === undefined) notifications.get(method)?.(params);
  else if (method === "ping" || method === "ui/resource-teardown") post({ id, result: {} });
  else post({ id, error: { code: -32601, message: "Method not found" } });
});

document.addEventListener("click", async (event) => {
  if (!(event.target instanceof Element && event.target.closest("#enlarge"))) return;
  adopt({ displayMode: (await ask("ui/request-display-mode", { mode: "fullscreen" })).mode });
});

say("Measuring the page…");
ask("ui/initialize", {
  protocolVersion: PROTOCOL,
  appInfo: { name: "Makeready review", version: "1" },
  appCapabilities: { availableDisplayModes: ["inline", "fullscreen"] },
}).then(({ hostContext }) => {
  adopt(hostContext);
  post({ method: "ui/notifications/initialized", params: {} });
  new ResizeObserver(reportHeight).observe(document.body);
});
