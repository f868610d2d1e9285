// Each peer's times divided by Stepwell's in the same run: 3 means that Stepwell is three times as fast.

export const isOurs = (peer) => peer.startsWith("stepwell");

export function ratios(rows) {
  const measured = rows.filter((row) => !row.error);
  const peers = measured.filter((row) => !isOurs(row.peer));
  return measured.filter((row) => isOurs(row.peer)).flatMap((ours) => peers.map((peer) => ratio(peer, ours)));
}

function ratio(peer, ours) {
  const times = Object.keys(ours).filter((key) => key.endsWith("Ms") && key in peer);
  return {
    "times as fast": `${ours.peer} against ${peer.peer}`,
    ...Object.fromEntries(times.map((key) => [key.slice(0, -2), peer[key] / ours[key]])),
  };
}
