/**
 * The text at a URL of the page's own origin, or null. A page must not steer us to any other.
 * @param {{ url: string, longest: number, milliseconds: number }} request
 */
export default async function fetchOwn({ url, longest, milliseconds }) {
  try {
    const response = await fetch(url, { mode: "same-origin", signal: AbortSignal.timeout(milliseconds) });
    const text = await response.text();
    return response.ok && text.length <= longest ? text : null;
  } catch (error) {
    if (error instanceof TypeError || error instanceof DOMException) return null;
    throw error;
  }
}
