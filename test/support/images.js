import jpeg from 'jpeg-js';
import { GifWriter } from 'omggif';
import { PNG } from 'pngjs';

export const ERROR_PAGE =
  '<!DOCTYPE html><html><head><title>429 Too Many Requests</title></head><body>Slow down</body></html>'.padEnd(800);

function pixels(width, height) {
  return {
    width,
    height,
    data: Buffer.from(
      Array.from({ length: width * height * 4 }, (_, index) => (index % 4 === 3 ? 255 : (index * 37) % 251)),
    ),
  };
}

export const png = (width, height) => PNG.sync.write(pixels(width, height));

export function jpg(width, height, orientation) {
  const { data } = jpeg.encode(pixels(width, height), 90);
  if (!orientation) return data;
  const exif = Buffer.from(
    `ffe10022 457869660000 4d4d002a00000008 0001 0112 0003 00000001 000${orientation}0000 00000000`.replaceAll(' ', ''),
    'hex',
  );
  return Buffer.concat([data.subarray(0, 2), exif, data.subarray(2)]);
}

/** An 8×8 GIF. Each frame is `[x, y, size, colour]`: a square patch, with palette colour 0 to 3. */
export function gif(frames, options = {}) {
  const bytes = Buffer.alloc(100_000);
  const writer = new GifWriter(bytes, 8, 8, { palette: [0x000000, 0xff0000, 0x00ff00, 0x0000ff] });
  for (const [x, y, size, colour] of frames)
    writer.addFrame(x, y, size, size, Array(size * size).fill(colour), options);
  return bytes.subarray(0, writer.end());
}

export const frames = (count, patch) => Array.from({ length: count }, (_, index) => patch(index));
