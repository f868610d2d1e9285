// How the scripts in this folder time a row and print their tables.

/** The least of many rounds, which other work on the machine disturbs least. */
export function fastest(rounds, prepare, work) {
  let best = Infinity;
  for (let round = 0; round < rounds; round++) {
    prepare();
    const start = performance.now();
    work();
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

/** Times a world's fastest step, and destroys the world. */
export function stepMicroseconds(world, rounds = 200) {
  const ms = fastest(
    rounds,
    () => {},
    () => world.step(),
  );
  world.destroy();
  return Math.round(ms * 1e4) / 10;
}

export function table(rows, unit, time) {
  const chosen = Object.entries(rows).filter(([name]) => name.includes(process.argv[2] ?? ""));
  const cells = (row) =>
    Object.fromEntries([100, 10_000].map((count) => [`${unit} at ${count}`, time(row, count)]));
  console.table(Object.fromEntries(chosen.map(([name, row]) => [name, cells(row)])));
}
