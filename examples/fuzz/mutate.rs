//! Changes to a file: those that people make by accident, and the values at which arithmetic
//! breaks.

use std::ops::Range;

use shardwright::content::Rng;

use crate::seeds::Files;

const NUMBERS: &str = "0 1 -1 -0 00 08 127 128 -129 255 256 32767 -32768 65535 65536 99999 100001 \
    2147483647 -2147483648 2147483648 4294967295 4294967296 9223372036854775807 \
    -9223372036854775808 18446744073709551615 99999999999999999999999 0x 0x7FFFFFFF 0xFFFFFFFF \
    0x7FFFFFFFFFFFFFFF 0.5 -0.0 1e308 1e-320 NaN inf 1d0 9d4294967295 ٣";

#[rustfmt::skip]
const PIECES: [&str; 44] = [
    "é", "İ", "ß", "😀", "\u{a0}", "\u{2028}", "\u{feff}", "\0", "\n", "\r", "\t", " ", "\"", "'",
    "\\", "{", "}", "[", "]", "(", ")", "<", ">", "=", ":", ";", ",", "|", "#", "/", "//", "/*",
    "*", "-", "+", "!", ".", "@", "$", "&", "%", "null", "[]", "\"\"",
];
/// Makes one to four changes to one of the files.
pub fn some_file(files: &mut Files, rng: &mut Rng) {
    let chosen = below(files.len(), rng);
    let Some(file) = files.values_mut().nth(chosen) else {
        return;
    };
    let mut bytes = file.to_vec();
    let mutate = if is_binary(&bytes) {
        mutate_binary
    } else {
        mutate_text
    };
    for _ in 0..=below(4, rng) {
        mutate(&mut bytes, rng);
    }
    *file = bytes.into();
}

/// A client's files have many zeros, apart from the seed's `hues.mul`, which is all ones.
fn is_binary(bytes: &[u8]) -> bool {
    let zeros = bytes.iter().filter(|&&byte| byte == 0);
    zeros.take(20).count() == 20 || bytes.starts_with(&[1; 8])
}

fn below(count: usize, rng: &mut Rng) -> usize {
    rng.between(0, count as i64 - 1) as usize
}

fn mutate_binary(bytes: &mut Vec<u8>, rng: &mut Rng) {
    // Headers, and the records that a small map uses, come first.
    let end = if rng.chance(0.6) {
        bytes.len().min(96)
    } else {
        bytes.len()
    };
    let at = below(end, rng);
    let values = [
        0,
        1,
        7,
        0x7F,
        0x80,
        0xFF,
        0xFFFF,
        0x7FFF_FFFF,
        0x8000_0000,
        0xFFFF_FFFE,
        u64::MAX,
        rng.bits(),
    ];
    match below(12, rng) {
        0 => bytes.truncate(at),
        1 => bytes.resize(bytes.len() + 1 + below(200, rng), 0xFF),
        _ => {
            let value = values[below(values.len(), rng)].to_le_bytes();
            let width = 1 << below(4, rng);
            for (byte, new) in bytes[at..].iter_mut().zip(&value[..width]) {
                *byte = *new;
            }
        }
    }
}

/// Replaces one stretch of a text. Numbers are the likeliest to go.
fn mutate_text(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let at = below(bytes.len() + 1, rng);
    let nearby = at..bytes.len().min(at + 1 + below(12, rng));
    let piece = PIECES[below(PIECES.len(), rng)].as_bytes().to_vec();
    let numbers: Vec<&str> = NUMBERS.split(' ').collect();
    let number = numbers[below(numbers.len(), rng)].as_bytes().to_vec();
    let (range, new): (Range<usize>, Vec<u8>) = match below(20, rng) {
        0..6 => (run_of(bytes, |byte| byte.is_ascii_digit(), rng), number),
        6 => (some_word(bytes, rng), number),
        7..10 => (some_word(bytes, rng), bytes[some_word(bytes, rng)].to_vec()),
        10 => (
            some_word(bytes, rng),
            if rng.chance(0.5) { piece } else { Vec::new() },
        ),
        11 | 12 => (at..at, piece),
        13 => (nearby, Vec::new()),
        14 => (some_line(bytes, rng), Vec::new()),
        15 => (some_line(bytes, rng), bytes[some_line(bytes, rng)].to_vec()),
        16 => {
            let start = some_line(bytes, rng).start;
            (
                start..start,
                bytes[some_line(bytes, rng)].repeat(1 + below(3, rng)),
            )
        }
        17 => (at..at, bytes[nearby].repeat([2, 70, 3000][below(3, rng)])),
        18 => (at..bytes.len().min(at + 1), vec![rng.bits() as u8]),
        _ if rng.chance(0.3) => (at..bytes.len(), piece),
        _ => (at..at, piece),
    };
    bytes.splice(range, new);
}

fn some_word(bytes: &[u8], rng: &mut Rng) -> Range<usize> {
    run_of(
        bytes,
        |byte| byte.is_ascii_alphanumeric() || byte == b'_',
        rng,
    )
}

/// A line with its end.
fn some_line(bytes: &[u8], rng: &mut Rng) -> Range<usize> {
    let text = run_of(bytes, |byte| byte != b'\n', rng);
    text.start..bytes.len().min(text.end + 1)
}

/// The first run of bytes of one class that ends after a random place.
fn run_of(bytes: &[u8], is_in: impl Fn(u8) -> bool, rng: &mut Rng) -> Range<usize> {
    let from = below(bytes.len(), rng);
    let inside = bytes[from..]
        .iter()
        .position(|&byte| is_in(byte))
        .map_or(bytes.len(), |ahead| from + ahead);
    let start = bytes[..inside]
        .iter()
        .rposition(|&byte| !is_in(byte))
        .map_or(0, |before| before + 1);
    let end = bytes[inside..]
        .iter()
        .position(|&byte| !is_in(byte))
        .map_or(bytes.len(), |ahead| inside + ahead);
    start..end
}
