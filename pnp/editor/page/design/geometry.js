// Boxes and matrices in millimetres, as the engine gives them.

/** @typedef {[number, number]} Point */
/** @typedef {[number, number, number, number]} Box left, top, width and height */
/** @typedef {[number, number, number, number, number, number]} Matrix */
/** @import { Item } from "./model.js" */

/**
 * @param {Matrix | DOMMatrix} matrix
 * @param {Point} point
 * @returns {Point}
 */
export function apply(matrix, [x, y]) {
  const moved = (Array.isArray(matrix) ? new DOMMatrix(matrix) : matrix).transformPoint({ x, y });
  return [moved.x, moved.y];
}

/** @param {Matrix} matrix */
export const inverse = (matrix) => new DOMMatrix(matrix).inverse();

/**
 * A distance on the face, in the coordinates that `matrix` maps to it.
 * @param {Matrix} matrix
 * @param {Point} distance
 * @returns {Point}
 */
export const within = ([a, b, c, d], distance) => apply(inverse([a, b, c, d, 0, 0]), distance);

/**
 * @param {Box} box
 * @returns {Point[]}
 */
export const corners = ([x, y, width, height]) => [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];

/**
 * @param {Box} box
 * @returns {Point}
 */
export const centre = ([x, y, width, height]) => [x + width / 2, y + height / 2];

/**
 * @param {Point[]} points
 * @returns {Box}
 */
function bounds(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return [left, top, Math.max(...xs) - left, Math.max(...ys) - top];
}

/**
 * @param {Box} box
 * @param {Point} point
 * @param {number} spare
 */
export const holds = ([x, y, width, height], [px, py], spare = 0) =>
  px >= x - spare && px <= x + width + spare && py >= y - spare && py <= y + height + spare;

/**
 * A line or a drawing with points of its own has a box that says nothing of where it is seen.
 * @param {Item} item
 */
export const hasOwnPoints = (item) =>
  !item.shown.viewBox && ["x1", "y1", "x2", "y2", "points", "d"].some((name) => name in item.shown) && !(item.shown.width && item.shown.height);

/**
 * Its corners on the face.
 * @param {Item} item
 */
export const outlineOf = (item) =>
  hasOwnPoints(item) && item.ink ? corners(item.ink) : item.box ? corners(item.box).map((point) => apply(item.matrix, point)) : [];

/** @param {Item[]} items */
export const boundsOf = (items) => bounds(items.flatMap(outlineOf));
