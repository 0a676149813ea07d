// The other end of app/live/protocol/wire.py.

/** @type {Record<string, new (buffer: ArrayBuffer, offset: number, length: number) => ArrayLike<number>>} */
const ARRAYS = {
  i1: Int8Array,
  u1: Uint8Array,
  u2: Uint16Array,
  u4: Uint32Array,
  i4: Int32Array,
  f4: Float32Array,
  f8: Float64Array,
};

/** The topics and bodies in one message. @param {ArrayBuffer} message @returns {Promise<[string, any][]>} */
export function decode(message) {
  const packets = [];
  for (let at = 0; at < message.byteLength;) {
    const end = at + 4 + new DataView(message).getUint32(at, true);
    packets.push(inflate(new Uint8Array(message, at + 4, end - at - 4)).then(parse));
    at = end;
  }
  return Promise.all(packets);
}

/** @param {Uint8Array<ArrayBuffer>} deflated */
export function inflate(deflated) {
  const stream = new Response(deflated).body?.pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).arrayBuffer();
}

/** One inflated packet. @param {ArrayBuffer} buffer @returns {[string, any]} */
export function parse(buffer) {
  const size = new DataView(buffer).getUint32(0, true);
  return JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, size)), (_, value) => {
    if (!value?.$) return value;
    const [type, offset, length] = value.$;
    return new ARRAYS[type](buffer, 4 + size + offset, length);
  });
}
