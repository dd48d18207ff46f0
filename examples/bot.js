// A bot that looks at one number at a time, and guesses when that proves no cell safe.
// Try it with: sweeper bench beginner --bot 'exec:node examples/bot.js'
//
// Each line of standard input is a position, in JSON. The answer is one line of standard output: a
// list of [row, col] to dig, counted from 0. Write anything else to standard error.

const readline = require("node:readline");

// The hidden cells round a cell, each as "row,col".
function neighbours(board, row, col) {
  const found = [];
  for (let r = row - 1; r <= row + 1; r++) {
    for (let c = col - 1; c <= col + 1; c++) {
      if (board[r]?.[c] === "#") found.push(`${r},${c}`);
    }
  }
  return found;
}

function play({ width, height, board }) {
  const numbers = [];
  const hidden = [];
  for (let row = 0; row < height; row++) {
    for (let col = 0; col < width; col++) {
      const face = board[row][col];
      if (face === "#") hidden.push(`${row},${col}`);
      else if (face !== ".") numbers.push({ value: +face, cells: neighbours(board, row, col) });
    }
  }
  // A number with no more hidden neighbours than its value has a bomb in each.
  const bombs = new Set(numbers.flatMap(({ value, cells }) => (cells.length === value ? cells : [])));
  // A number whose bombs are all found makes its other neighbours safe.
  const safe = numbers
    .filter(({ value, cells }) => cells.filter((cell) => bombs.has(cell)).length === value)
    .flatMap(({ cells }) => cells.filter((cell) => !bombs.has(cell)));
  const digs = safe.length ? [...new Set(safe)] : [hidden.find((cell) => !bombs.has(cell))];
  return digs.map((cell) => cell.split(",").map(Number));
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(JSON.stringify(play(JSON.parse(line))));
});
