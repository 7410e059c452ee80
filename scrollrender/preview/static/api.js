// Requests to the server, with the token from the page's address.

const token = new URLSearchParams(location.search).get("token") ?? "";

/** The error of a failed request. Its `status` is 0 if no answer came. */
export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export const address = (name, query = {}) =>
  `/api/${name}?${new URLSearchParams({ ...query, token })}`;

async function request(url, options) {
  const answer = await fetch(url, options).catch(() => {
    throw new Refusal("The server does not answer. Copy any unsaved text, and start it again.", 0);
  });
  if (answer.ok) return answer;
  const isJson = answer.headers.get("Content-Type")?.includes("json");
  throw new Refusal(isJson ? (await answer.json()).error : await answer.text(), answer.status);
}

export const get = async (name) => (await request(address(name))).json();

export async function post(name, fields = {}) {
  return (await request(address(name), { method: "POST", body: JSON.stringify(fields) })).json();
}

export async function fetchFrame(n, widest) {
  const answer = await request(address("frame", { n, widest }));
  const facts = JSON.parse(answer.headers.get("X-Frame"));
  const bytes = new Uint8ClampedArray(await answer.arrayBuffer());
  return { ...facts, number: n, image: new ImageData(bytes, facts.columns, facts.rows) };
}

export async function fetchMap(shot) {
  return createImageBitmap(await (await request(address("map", { shot }))).blob());
}
