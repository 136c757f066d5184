import { crc32, deflateRawSync } from "node:zlib";

function fields(...pairs) {
  return Buffer.concat(
    pairs.map(([bytes, value]) => {
      const field = Buffer.alloc(bytes);
      field.writeUIntLE(value, 0, bytes);
      return field;
    }),
  );
}

/** A zip archive that holds one deflated file. */
export function zipped(name, contents) {
  const packed = deflateRawSync(contents);
  const facts = fields(
    [2, 20],
    [2, 0],
    [2, 8],
    [4, 0],
    [4, crc32(contents)],
    [4, packed.length],
    [4, contents.length],
    [2, name.length],
    [2, 0],
  );
  const entry = Buffer.concat([fields([4, 0x04034b50]), facts, Buffer.from(name), packed]);
  const listing = Buffer.concat([
    fields([4, 0x02014b50], [2, 20]),
    facts,
    Buffer.alloc(14),
    Buffer.from(name),
  ]);
  const end = fields(
    [4, 0x06054b50],
    [4, 0],
    [2, 1],
    [2, 1],
    [4, listing.length],
    [4, entry.length],
    [2, 0],
  );
  return Buffer.concat([entry, listing, end]);
}
