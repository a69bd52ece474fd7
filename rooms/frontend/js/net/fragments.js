/** Fetching a piece of a page, which our own server has drawn with every name escaped. */

/**
 * @param {string} url
 * @param {RequestInit} [options]
 * @returns {Promise<{page: Document, ok: boolean} | null>} Nothing while offline.
 */
export async function fetchPage(url, options) {
  try {
    const response = await fetch(url, options);
    return { page: new DOMParser().parseFromString(await response.text(), "text/html"), ok: response.ok };
  } catch {
    return null;
  }
}

/**
 * @param {string} url
 * @returns {Promise<ChildNode[] | null>} Nothing while offline, or if the server refuses.
 */
export async function fetchFragment(url) {
  const fetched = await fetchPage(url);
  return fetched?.ok ? [...fetched.page.body.childNodes] : null;
}
