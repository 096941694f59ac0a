// Lists, texts and whole numbers as capitals and digits, which no form, mail program or spreadsheet alters.
// Slips and links that were made with this are stored data: it must always read them. No DOM here.
//
// A code is its format's digit, then base 32 of the packed value and a CRC-32 of both.
// A packed value starts with a varint, which is 8 × n + its type.
(() => {
  "use strict";

  const DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
  const [SKIPPED, NO_DIGIT] = [254, 255];
  /** For each byte of UTF-8. */
  const VALUES = Uint8Array.from({ length: 256 }, (_, byte) => {
    const letter = String.fromCharCode(byte);
    return /[a-z\d]/i.test(letter) ? DIGITS.indexOf(letter.toUpperCase()) : SKIPPED;
  });
  /** n is: the number; a count of bytes; which earlier text; a count of items; of entries; 0, before JSON. */
  const [WHOLE, TEXT, REPEAT, LIST, RECORD, OTHER] = [0, 1, 2, 3, 4, 5];
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

  const CRC = Int32Array.from({ length: 256 }, (_, sum) => {
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
    return sum;
  });

  function crc(bytes, end = bytes.length) {
    let sum = -1;
    for (let at = 0; at < end; at++) sum = (sum >>> 8) ^ CRC[(sum ^ bytes[at]) & 255];
    return ~sum >>> 0;
  }

  function packed(whole) {
    const [bytes, texts] = [[], new Map()];
    function start(type, n) {
      let rest = 8 * n + type;
      for (; rest > 127; rest = Math.floor(rest / 128)) bytes.push(128 + (rest % 128));
      bytes.push(rest);
    }
    function add(value) {
      if (typeof value === "number") return start(WHOLE, value);
      if (texts.has(value)) return start(REPEAT, texts.get(value));
      if (typeof value === "string") {
        const letters = encoder.encode(value);
        texts.set(value, texts.size);
        start(TEXT, letters.length);
        return letters.forEach((byte) => bytes.push(byte));
      }
      start(LIST, value.length);
      value.forEach(add);
    }
    add(whole);
    return bytes;
  }

  /** The value after the format's byte. */
  function unpacked(bytes, end) {
    const texts = [];
    let at = 1;
    function next() {
      const type = bytes[at] & 7;
      let n = (bytes[at] & 127) >> 3;
      for (let scale = 16; bytes[at++] > 127 && at <= end; scale *= 128) n += (bytes[at] & 127) * scale;
      if (at > end) throw new RangeError();
      if (type === WHOLE) return n;
      if (type === REPEAT) return texts[n];
      if (type === OTHER) return JSON.parse(next());
      if (n > end - at) throw new RangeError();
      if (type === LIST) return list(n);
      if (type === RECORD) return Object.fromEntries(Array.from({ length: n }, () => list(2)));
      texts.push(decoder.decode(bytes.subarray(at, (at += n))));
      return texts[texts.length - 1];
    }
    function list(length) {
      const items = new Array(length);
      for (let place = 0; place < length; place++) items[place] = next();
      return items;
    }
    return next();
  }

  function write(format, value) {
    const bytes = packed(value);
    const check = crc([format, ...bytes]);
    let [text, held, bits] = [DIGITS[format], 0, 0];
    for (const byte of [...bytes, ...[24, 16, 8, 0].map((shift) => (check >>> shift) & 255)]) {
      held = (held << 8) | byte;
      for (bits += 8; bits >= 5; bits -= 5) text += DIGITS[(held >> (bits - 5)) & 31];
    }
    return bits ? text + DIGITS[(held << (5 - bits)) & 31] : text;
  }

  /** Turns letters into the bytes that they spell, in place, and gives how many there are. */
  function spelled(bytes, length) {
    let count = 0;
    let held = 0;
    let bits = 3; // of nothing, which make the format's digit a byte
    for (let at = 0; at < length; at++) {
      const digit = VALUES[bytes[at]];
      if (digit === SKIPPED) continue;
      if (digit === NO_DIGIT) throw new RangeError();
      held = ((held & 255) << 5) | digit;
      bits += 5;
      if (bits >= 8) bytes[count++] = held >> (bits -= 8);
    }
    return count;
  }

  /** Kept from one code to the next, since a report reads thousands. A letter takes up to 3 bytes. */
  let room = new Uint8Array();

  /** Gives {format, value}, and throws if the code is damaged. All but letters and digits is skipped. */
  function read(text) {
    if (room.length < 3 * text.length) room = new Uint8Array(3 * text.length);
    const end = spelled(room, encoder.encodeInto(text, room).written) - 4;
    if (end < 1 || crc(room, end) !== new DataView(room.buffer).getUint32(end)) throw new RangeError();
    return { format: room[0], value: unpacked(room, end) };
  }

  const numberOf = (text) => crc(encoder.encode(text));
  globalThis.residbook.code = { write, read, numberOf };
})();
