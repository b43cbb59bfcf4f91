/**
 * Gives each token the frame in which it was said: of all the ways to place the tokens in order, the one that the
 * model's attention supports best. `attention` has a row of frames for each token.
 */
export function align(attention: Float32Array[]): number[] {
  const frames = attention[0]?.length ?? 0;
  // The model rests its attention on a few frames at a window's edges, so a frame counts for less the more tokens look at it.
  const crowding = new Float32Array(frames).fill(1e-6);
  for (const row of attention) for (let frame = 0; frame < frames; frame++) crowding[frame]! += row[frame]!;
  // best[frame] scores the tokens so far, with the last of them at that frame or before.
  const best = new Float32Array(frames);
  const choices = attention.map((row) => {
    const choice = new Uint16Array(frames);
    let leader = { frame: 0, score: -Infinity };
    for (let frame = 0; frame < frames; frame++) {
      const score = best[frame]! + row[frame]! / Math.sqrt(crowding[frame]!);
      if (score > leader.score) leader = { frame, score };
      best[frame] = leader.score;
      choice[frame] = leader.frame;
    }
    return choice;
  });
  let frame = frames - 1;
  return choices
    .toReversed()
    .map((choice) => (frame = choice[frame]!))
    .toReversed();
}
