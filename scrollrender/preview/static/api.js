// Requests to the server, with the token and the picked level from the page's address.

const given = new URLSearchParams(location.search);
export const identity = { token: given.get("token") ?? "", pick: given.get("pick") ?? "" };

const NO_ANSWER =
  "The server does not answer. Keep this tab open, and start it again with the same command.";

/** The error of a failed request. Its `status` is 0 if no answer came. */
export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }

  get isLostServer() {
    return this.status === 0 || this.status === 403;
  }
}

export const address = (name, query = {}) =>
  `/api/${name}?${new URLSearchParams({ ...query, ...identity })}`;

export const pageFor = (pick) => `/?${new URLSearchParams({ ...identity, pick })}`;

/** Return what `read` makes of the answer. The server may also stop halfway through one. */
async function request(url, read, options) {
  let answer, message;
  try {
    answer = await fetch(url, options);
    if (answer.ok) return await read(answer);
    const isJson = answer.headers.get("Content-Type")?.includes("json");
    message = isJson ? (await answer.json()).error : await answer.text();
  } catch {
    throw new Refusal(NO_ANSWER, 0);
  }
  throw new Refusal(message, answer.status);
}

const json = (answer) => answer.json();

export const get = (name) => request(address(name), json);

export const post = (name, fields = {}) =>
  request(address(name), json, { method: "POST", body: JSON.stringify(fields) });

export const fetchFrame = (n, widest) =>
  request(address("frame", { n, widest }), async (answer) => {
    const facts = JSON.parse(answer.headers.get("X-Frame"));
    const bytes = new Uint8ClampedArray(await answer.arrayBuffer());
    return { ...facts, number: n, image: new ImageData(bytes, facts.columns, facts.rows) };
  });

export const fetchMap = async (shot) =>
  createImageBitmap(await request(address("map", { shot }), (answer) => answer.blob()));

export const fetchSound = () => request(address("sound"), (answer) => answer.arrayBuffer());
