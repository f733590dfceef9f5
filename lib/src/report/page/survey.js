// What report/page/survey.cpp tells of each scene besides its findings.

/**
 * Objects that have one reason for not being reported.
 * @typedef {object} ExemptGroup
 * @property {string} heading
 * @property {string} reason
 * @property {number} count It may be more than are listed.
 * @property {[string, string, number, string][]} objects Its label, its node's path, its level, and path data on that level's plan.
 */
/**
 * What the player meets.
 * @typedef {object} Play
 * @property {string[]} colliders Path data for each level's plan.
 * @property {{feet: Vec, radius: number, height: number}[]} starts
 * @property {number[][]} floor Rectangles: least X and Z, most X and Z, and Y.
 */
/** @typedef {{path: string, exempt: ExemptGroup[], play: Play | null}} Survey */

/**
 * By the number of the scene's file.
 * @type {Map<string, Survey>}
 */
const surveys = new Map([.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('.survey'))].map(({dataset, textContent}) =>
  [dataset.file, {path: dataset.path, ...JSON.parse(textContent)}]));
