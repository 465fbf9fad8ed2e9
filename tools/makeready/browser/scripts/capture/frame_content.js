import { native, select } from "../lib/dom.js";

/**
 * A frame's words and buttons. It runs in the frame's own world, where an element's name can shadow `document.body`.
 */
export default function frameContent() {
  const body = Reflect.get(Document.prototype, "body", document);
  const buttons = body ? select(body, "button, a, [role=button], input[type=button], input[type=submit]") : [];
  return {
    text: (native(body)?.innerText ?? "").slice(0, 3000),
    buttons: buttons.slice(0, 30).map((button) => String(native(button).innerText || button.value || "").slice(0, 60)),
  };
}
