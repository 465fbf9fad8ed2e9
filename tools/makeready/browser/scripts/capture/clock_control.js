/**
 * Asks or orders the timer wrapper of clock.js. A document that came without it has no timers due.
 * @param {{ action: "pending" | "tick" | "stop" }} request
 */
export default function controlClock({ action }) {
  return Reflect.get(window, "__makereadyClock")?.[action]() ?? 0;
}
