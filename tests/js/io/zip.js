// Builds zip archives field by field, so that tests can write ones that no library would.
import { crc32, deflateRawSync } from 'node:zlib';
import { joined } from './support.js';

/** Each field is [its width in bytes, its value]. */
function record(...fields) {
  const parts = fields.map(([width, value]) => {
    const bytes = Buffer.alloc(8);
    bytes.writeBigUInt64LE(BigInt(value));
    return bytes.subarray(0, width);
  });
  return Buffer.concat(parts);
}

/** A member is {name, data}, and may state its own method, flags, packed, size, crc or offset. */
export function zipWith(members, { zip64 = false, comment = '' } = {}) {
  const [body, directory] = [[], []];
  const narrow = (value) => [4, zip64 ? 0xffffffff : value];
  let end = 0;
  for (const member of members) {
    const { data, method = 8, flags = 0, size = data.length, offset = end } = member;
    const { crc = crc32(data), packed = method === 8 ? deflateRawSync(data) : data } = member;
    const name = Buffer.from(member.name);
    const extra = zip64
      ? record(
          [2, 0x5455],
          [2, 1],
          [1, 0],
          [2, 1],
          [2, 24],
          [8, size],
          [8, packed.length],
          [8, offset],
        )
      : Buffer.alloc(0);
    const shared = joined(
      record([2, 45], [2, flags], [2, method], [4, 0], [4, crc]),
      record(narrow(packed.length), narrow(size), [2, name.length], [2, extra.length]),
    );
    body.push(joined(record([4, 0x04034b50]), shared, name, extra, packed));
    directory.push(record([4, 0x02014b50], [2, 45]), shared);
    directory.push(record([6, 0], [4, 0], narrow(offset)), name, extra);
    end += body.at(-1).length;
  }
  const listing = Buffer.concat(directory);
  const count = members.length;
  const zip64End = joined(
    record([4, 0x06064b50], [8, 44], [4, 0], [8, 0], [8, count], [8, count]),
    record([8, listing.length], [8, end]),
    record([4, 0x07064b50], [4, 0], [8, end + listing.length], [4, 1]),
  );
  return joined(
    ...body,
    listing,
    zip64 ? zip64End : Buffer.alloc(0),
    record([4, 0x06054b50], [4, 0], [2, count], [2, count], narrow(listing.length), narrow(end)),
    record([2, comment.length]),
    Buffer.from(comment),
  );
}
