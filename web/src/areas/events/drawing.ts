// An event's bracket, or else its standings, as a picture.

import type { PlayedEvent } from "../../core/protocol";
import { t } from "../../lang";
import { buildOf } from "../../work/characters";

/** In pixels, each of which is drawn as two. */
const MARGIN = 24;
const TOP = 72;
const LINE = 30;
const COLUMN = 170;
const MOST_ROUNDS = 5;
const MOST_STANDINGS = 32;
const [PAPER, INK, QUIET, WON] = ["#fffdf8", "#23222b", "#77727f", "#b32f53"];

type Pen = CanvasRenderingContext2D;

function write(pen: Pen, text: string, [x, y]: number[], room: number, colour = INK, size = 16): void {
  pen.font = `${colour === QUIET ? "" : "bold "}${size}px sans-serif`;
  pen.fillStyle = colour;
  const letters = [...text].slice(0, 100);
  let shown = letters.join("");
  while (pen.measureText(shown).width > room && letters.pop()) shown = `${letters.join("")}…`;
  pen.fillText(shown, x, y);
}

function rule(pen: Pen, colour: string, ...points: number[][]): void {
  pen.strokeStyle = colour;
  pen.lineWidth = colour === WON ? 3 : 1;
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.stroke();
}

function sheet(title: string, width: number, lines: number, draw: (pen: Pen) => void): string {
  const size = { width: 2 * (width + 2 * MARGIN), height: 2 * (TOP + lines * LINE + MARGIN) };
  const canvas = Object.assign(document.createElement("canvas"), size);
  const pen = canvas.getContext("2d");
  if (!pen) return "";
  pen.fillStyle = PAPER;
  pen.fillRect(0, 0, size.width, size.height);
  pen.scale(2, 2);
  pen.translate(MARGIN, 0);
  write(pen, title, [0, 44], width, INK, 24);
  pen.translate(0, TOP);
  draw(pen);
  return canvas.toDataURL("image/png");
}

/** Of a large bracket only the last rounds, and of a large table only the top. */
export function drawEvent({ entrants, rounds: all, standings }: PlayedEvent, title: string): string {
  const nameOf = (place: number) => entrants[place].name || buildOf(entrants[place]);
  const rounds = all.slice(-MOST_ROUNDS);
  if (rounds.length === 0) {
    const top = standings.slice(0, MOST_STANDINGS);
    return sheet(title, 3 * COLUMN, top.length, (pen) =>
      top.forEach(({ entrant, rank, wins, draws, losses }, line) => {
        const y = (line + 1) * LINE;
        write(pen, String(rank), [0, y - 9], 40, rank === 1 ? WON : INK);
        write(pen, nameOf(entrant), [44, y - 9], 2 * COLUMN - 50, rank === 1 ? WON : INK);
        write(
          pen,
          t(`W ${wins}  D ${draws}  L ${losses}`, `${wins}勝 ${draws}分 ${losses}敗`),
          [2 * COLUMN, y - 9],
          COLUMN,
          QUIET,
        );
        rule(pen, QUIET, [0, y], [3 * COLUMN, y]);
      }),
    );
  }
  // Each line of a round is level with the middle of the two that it comes from.
  const level = (round: number, line: number) => ((line + 0.5) * 2 ** round + 0.5) * LINE;
  return sheet(title, (rounds.length + 1) * COLUMN, 2 ** rounds.length, (pen) => {
    rounds.forEach((pairings, round) => {
      const [left, right] = [round * COLUMN, (round + 1) * COLUMN];
      pairings.forEach(([sides, goesOn], pairing) => {
        sides.forEach((entrant, side) => {
          const y = level(round, 2 * pairing + side);
          write(pen, nameOf(entrant), [left + 6, y - 7], COLUMN - 14, entrant === goesOn ? INK : QUIET);
          rule(pen, entrant === goesOn ? WON : QUIET, [left, y], [right, y], [right, level(round + 1, pairing)]);
        });
      });
    });
    const [x, y] = [rounds.length * COLUMN, level(rounds.length, 0)];
    rule(pen, WON, [x, y], [x + COLUMN, y]);
    write(pen, nameOf(standings[0].entrant), [x + 8, y - 8], COLUMN - 8, WON, 20);
    write(pen, t("Champion", "優勝"), [x + 8, y + 20], COLUMN - 8, QUIET);
  });
}
