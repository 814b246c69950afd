// This module takes one picture from the video, and makes a thumbnail and a frame of that same picture.

const MAX_FRAME_SIDE = 1920;
const JPEG_QUALITY = 0.85;
const THUMBNAIL_SIDE = 56;
// Browsers shrink a picture by skipping pixels, so each pixel of a thumbnail is the mean of a block.
const BLOCK = 8;
const SAMPLED_SIDE = THUMBNAIL_SIDE * BLOCK;

const picture = document.createElement("canvas");
const sampled = Object.assign(document.createElement("canvas"), {
  width: SAMPLED_SIDE,
  height: SAMPLED_SIDE,
});

/** @type {(canvas: HTMLCanvasElement) => CanvasRenderingContext2D} */
const pen = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));

/**
 * Draws the video's present picture on a canvas, which takes its shape.
 * @type {(video: HTMLVideoElement, canvas: HTMLCanvasElement, longestSide: number) => void}
 */
export function copy(video, canvas, longestSide) {
  const scale = Math.min(1, longestSide / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  pen(canvas).drawImage(video, 0, 0, width, height);
}

/** @param {HTMLVideoElement} video */
export const takePicture = (video) => copy(video, picture, MAX_FRAME_SIDE);

/**
 * Returns a part of the picture as a thumbnail's red, green and blue.
 * @param {number[]} crop its left, top, right and bottom, as shares of the picture's size
 */
export function thumbnail([left, top, right, bottom]) {
  const { width, height } = picture;
  const part = /** @type {const} */ ([
    left * width,
    top * height,
    (right - left) * width,
    (bottom - top) * height,
  ]);
  pen(sampled).drawImage(picture, ...part, 0, 0, SAMPLED_SIDE, SAMPLED_SIDE);
  const { data } = pen(sampled).getImageData(0, 0, SAMPLED_SIDE, SAMPLED_SIDE);
  const sums = new Uint16Array(3 * THUMBNAIL_SIDE ** 2);
  for (let y = 0, from = 0; y < SAMPLED_SIDE; y++) {
    for (let x = 0; x < SAMPLED_SIDE; x++, from += 4) {
      const to = 3 * (Math.floor(y / BLOCK) * THUMBNAIL_SIDE + Math.floor(x / BLOCK));
      for (let colour = 0; colour < 3; colour++) sums[to + colour] += data[from + colour];
    }
  }
  return new Blob([Uint8Array.from(sums, (sum) => Math.round(sum / BLOCK ** 2))]);
}

/** @returns {Promise<Blob>} the whole picture, as a JPEG */
export const frame = () =>
  new Promise((resolve) => picture.toBlob((jpeg) => resolve(jpeg ?? new Blob()), "image/jpeg", JPEG_QUALITY));
