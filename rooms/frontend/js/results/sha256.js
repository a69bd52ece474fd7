/** SHA-256 (FIPS 180-4). Browsers withhold their own from plain http, as on a home network. */

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number += 1) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}

/** @param {number} root */
const fractionBits = (root) => ((root % 1) * 2 ** 32) | 0;
const START = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));

/**
 * @param {number} word
 * @param {number} bits
 */
const turn = (word, bits) => (word >>> bits) | (word << (32 - bits));

/**
 * @param {number[]} state
 * @param {number[]} words One block's sixteen.
 */
function compress(state, words) {
  for (let at = 16; at < 64; at += 1) {
    const [far, near] = [words[at - 15], words[at - 2]];
    const first = turn(far, 7) ^ turn(far, 18) ^ (far >>> 3);
    const second = turn(near, 17) ^ turn(near, 19) ^ (near >>> 10);
    words.push((words[at - 16] + first + words[at - 7] + second) | 0);
  }
  const mixed = ROUNDS.reduce(([a, b, c, d, e, f, g, h], round, at) => {
    const choice = (e & f) ^ (~e & g);
    const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + choice + round + words[at];
    const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    return [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }, state);
  return state.map((word, at) => (word + mixed[at]) | 0);
}

/** @param {Uint8Array} bytes */
function digest(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  const view = new DataView(padded.buffer);
  view.setUint32(padded.length - 4, bytes.length * 8);
  let state = START;
  for (let block = 0; block < padded.length; block += 64) {
    const words = Array.from({ length: 16 }, (_, at) => view.getInt32(block + at * 4));
    state = compress(state, words);
  }
  return state.flatMap((word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 0xff));
}

/**
 * @param {string} text
 * @returns {Promise<string>} 64 hexadecimal digits.
 */
export async function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const subtle = window.crypto.subtle;
  const hash = subtle ? [...new Uint8Array(await subtle.digest("SHA-256", bytes))] : digest(bytes);
  return hash.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
