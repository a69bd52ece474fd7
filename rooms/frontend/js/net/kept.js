/** What the service worker may answer from the device. Nothing here belongs to any one person or table. */

export const CACHE = "tambola-offline";
export const PAGES = ["/caller/", "/rules/", "/help/"];

/** Its name holds a hash of its content, so a kept copy is never stale. @param {string} path */
export const isUnchanging = (path) => /^\/static\/.+\.[0-9a-f]{12}\.\w+$/.test(path);
