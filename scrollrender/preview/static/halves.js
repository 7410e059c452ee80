// A picture in ever smaller sizes. Firefox skips pixels when it shrinks one by more than half.

const SMALLEST_PX = 64;

/** Return the bitmap, and then its half, its quarter and so on. */
export function withHalves(bitmap) {
  if (Math.max(bitmap.width, bitmap.height) <= SMALLEST_PX) return [bitmap];
  const half = new OffscreenCanvas(Math.ceil(bitmap.width / 2), Math.ceil(bitmap.height / 2));
  half.getContext("2d").drawImage(bitmap, 0, 0, half.width, half.height);
  return [bitmap, ...withHalves(half.transferToImageBitmap())];
}
