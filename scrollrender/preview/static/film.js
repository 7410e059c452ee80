// Questions about the outline of a film, as the server sends it.

/** Return a frame's moment. In a film that plays back again, that is its number on the way out. */
export const momentOf = (film, frame) => (frame < film.one_way ? frame : film.frames - frame);

/** Return the blocks of all rows of the timeline. */
export const blocksOf = (film) =>
  Object.entries(film.rows).flatMap(([row, blocks]) => blocks.map((block) => ({ ...block, row })));

export const isOn = (span, moment) => span.first <= moment && moment < span.first + span.frames;

export function clock(seconds) {
  const hundredths = Math.round(seconds * 100);
  const rest = ((hundredths % 6000) / 100).toFixed(2).padStart(5, "0");
  return `${Math.floor(hundredths / 6000)}:${rest}`;
}
