// Talks to Ferry. With a token, the browser asks for it once and sends it with each request.
import { empty, fill, h, refill } from './dom.js';

const POLL_MS = 2000;
const UNREACHABLE = 'Ferry does not answer. It may have been stopped.';

export const query = (params) =>
  String(new URLSearchParams(Object.entries(params).filter(([, value]) => value)));

export const url = (path, params = {}) =>
  `${location.origin}${location.pathname.replace(/[^/]*$/, '')}${path}?${query(params)}`;

export const feedPath = (feed) => `api/feeds/${encodeURIComponent(feed)}`;

export async function get(path, params) {
  const response = await fetch(url(path, params), { cache: 'no-store' }).catch(() => {
    throw new Error(UNREACHABLE);
  });
  const body = await response.json().catch(() => ({ error: UNREACHABLE }));
  if (body.error) throw new Error(body.error);
  return body;
}

/** Resolves with the report, whatever its status. Unlike fetch, this tells of its progress. */
export const post = (path, params, file, onProgress) =>
  new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open('POST', url(path, params));
    request.responseType = params.format === 'csv' ? 'blob' : 'json';
    request.upload.onprogress = (event) => onProgress?.(event.loaded / event.total);
    request.onload = () => [200, 202, 422].includes(request.status)
      ? resolve(request.response)
      : reject(new Error(request.response?.error ?? `The server answered ${request.status}.`));
    request.onerror = () => reject(new Error('The upload broke off. If the file has changed on disk, choose it again.'));
    request.send(file);
  });

/** Runs the task now, and again while the tab is in view, until the signal ends it. */
export async function repeat(signal, task) {
  for (let first = true; !signal?.aborted; first = false) {
    if (first || !document.hidden) await task();
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
}

/** An element that shows what `load` gives, and follows it. After a failure it says so and keeps trying. */
export function live(signal, load, render) {
  const problem = h('div', { role: 'status' });
  const content = h('div.stack', h('p.empty', 'Loading…'));
  let shown;
  repeat(signal, async () => {
    try {
      const data = await load();
      const text = JSON.stringify(data);
      if (text !== shown) refill(content, render(data));
      shown = text;
      fill(problem);
    } catch (error) {
      if (shown) fill(problem, h('p.toned.failed', `This may be out of date: ${error.message}`));
      else fill(content, h('div.card', empty('This cannot be shown', error.message)));
    }
  });
  return h('div.stack', problem, content);
}
