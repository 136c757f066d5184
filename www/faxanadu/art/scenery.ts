import { drawing } from "./palette.ts";

export const backWall = drawing(`
  2222222122222222
  2333322122333222
  2222222122222222
  2222222122222222
  2222222122222222
  2222222122222222
  2222222122222222
  1111111111111111
  2222222222222221
  2333333222222221
  2222222222222221
  2222222222222221
  2222222222222221
  2222222222222221
  2222222222222221
  1111111111111111
`);

export const stone = drawing(`
  7777777777777764
  7666666666666654
  7666666666766654
  7667666666666654
  7666666666666654
  7666666656666654
  7666666665666654
  7666666666666654
  7666666666666654
  7665666666666654
  7666666666676654
  7666666766666654
  7666666666666554
  7666666666665554
  6555555555555554
  4444444444444444
`);

/** Lies on a stone that has nothing above it. */
export const moss = drawing(`
  leelleeelleeelle
  eeEeeeEeeeeEeeee
  E.EEeE.EEeE.EE.E
  ....E....E......
`);

export const ladder = drawing(`
  .knNk......knNk.
  .knNk......knNk.
  .knNkkkkkkkknNk.
  .knnnnnnnnnnnNk.
  .knNNNNNNNNNnNk.
  .knNkkkkkkkknNk.
  .knNk......knNk.
  .knNk......knNk.
  .knNk......knNk.
  .knNk......knNk.
  .knNkkkkkkkknNk.
  .knnnnnnnnnnnNk.
  .knNNNNNNNNNnNk.
  .knNkkkkkkkknNk.
  .knNk......knNk.
  .knNk......knNk.
`);

export const archedWindow = drawing(`
  ......4444......
  ....44555544....
  ...455BBBB554...
  ..45BBBBBBBB54..
  .45BBBBBBBBBB54.
  .45BBBBBBBWBB54.
  45BBBBBBBBBBBB54
  45BBBBB44BBBBB54
  45BBWBB44BBBBB54
  45BBBBB44BBBBB54
  45BBBBB44BBBBB54
  4544444444444454
  45BBBBB44BBBBB54
  45BBBBB44BBBBB54
  45BBBBB44BBbBB54
  45BBBBB44BBBBB54
  45BBbBB44BBBBB54
  45BBBBB44BBBBB54
  45BBBBB44BBBBB54
  5555555555555555
  4444444444444444
`);

export const throne = drawing(`
  ..........kyyk..........
  .........kyyyyk.........
  .ky....kkyyrryykk....yk.
  kyyk.kkyyyYYYYyyykk.kyyk
  kyYkkyyYYRRRRRRYYyykkYyk
  .kyyyYRRRRRRRRRRRRYyyyk.
  .kyYRRRRRRRRRRRRRRRRYyk.
  .kyYRRRrRRRRRRRRrRRRYyk.
  .kyYRRRRRRRrrRRRRRRRYyk.
  .kyYRRRRRRRRRRRRRRRRYyk.
  .kyYRRRrRRRRRRRRrRRRYyk.
  .kyYRRRRRRRrrRRRRRRRYyk.
  .kyYRRRRRRRRRRRRRRRRYyk.
  .kyYRRRrRRRRRRRRrRRRYyk.
  .kyYRRRRRRRrrRRRRRRRYyk.
  .kyYRRRRRRRRRRRRRRRRYyk.
  .kyYRRRrRRRRRRRRrRRRYyk.
  .kyYRRRRRRRrrRRRRRRRYyk.
  .kyYRRRRRRRRRRRRRRRRYyk.
  kkkkkRRRRRRRRRRRRRRkkkkk
  kyyyykRRRRRRRRRRRRkyyyyk
  kYYYYkRRRRRRRRRRRRkYYYYk
  .kyYkkkkkkkkkkkkkkkkYyk.
  .kyYkrrrrrrrrrrrrrrkYyk.
  .kyYkrrrrrrrrrrrrrrkYyk.
  .kyYkRRRRRRRRRRRRRRkYyk.
  .kyyyyyyyyyyyyyyyyyyyyk.
  .kyYYYYYYYYYYYYYYYYYYyk.
  .kyYkkkkkkkkkkkkkkkkYyk.
  .kyYk..............kYyk.
  .kyYk..............kYyk.
  kyyYYk............kYYyyk
  kkkkkk............kkkkkk
`);

export const tableAndStool = drawing(`
  ......................kwwwk.........
  .....................kwwwwwk........
  .....................kWyyyWkk.......
  .....................kWyyyWkWk..kk..
  .....................kWyyYWkk.kkrrk.
  .....................kWWWWWk.kwwwwwk
  ..............kkkkkkkkkkkkkkkkkkkkkk
  ..............knnnnnnnnnnnnnnnnnnnnk
  ..............kNNNNNNNNNNNNNNNNNNNNk
  ..............kkkkkkkkknNkkkkkkkkkkk
  ......................knNk..........
  kkkkkkkkkkk...........knNk..........
  knnnnnnnnnk...........knNk..........
  kkNkkkkkNkk...........knNk..........
  .knk...knk............knNk..........
  .knk...knk..........kknnNNkk........
  .kNk...kNk.........knnnnNNNNk.......
  .kkk...kkk.........kkkkkkkkkk.......
`);

export const spring = drawing(`
  ..........c..c..........
  .......c..cwwc..c.......
  ......c..c.cc.c..c......
  .....c..c..cc..c..c.....
  .....b..b..cc..b..b.....
  ....c......cc......c....
  ....b......bb......b....
  .kkkkkkkkkkkkkkkkkkkkkk.
  kWbbcbbbcbbbbbbcbbbcbbWk
  kWWWWWWWWWWWWWWWWWWWWWWk
  .kggggggggggggggggggggk.
  ..kggWgggWggggWgggWggk..
  .kkkkkkkkkkkkkkkkkkkkkk.
`);
