// This module changes a map, which is a list of rows with one letter for each square.

export const SQUARE_KINDS = { S: "start", C: "castle", "#": "gap", ".": "space" };
export const SIDES = [2, 3, 4, 5, 6, 7, 8, 9];

/** Returns the map after a tap. A second tap makes a space again, and there is only ever one castle. */
export const tapped = (board, tool, column, row) =>
  board.map((line, y) =>
    [...line]
      .map((kind, x) => {
        if (x === column && y === row) return kind === tool && tool !== "C" ? "." : tool;
        return kind === "C" && tool === "C" ? "." : kind;
      })
      .join(""),
  );

/** Returns the map with a start on each corner that is a space. */
export const withCornerStarts = (board) =>
  board.map((line, y) => (y === 0 || y === board.length - 1 ? line.replace(/^\.|\.$/g, "S") : line));

/** Returns the map in another size. Squares come and go at the right and at the foot. */
export const resized = (board, columns, rows) =>
  Array.from({ length: rows }, (_, y) => (board[y] ?? "").slice(0, columns).padEnd(columns, "."));
