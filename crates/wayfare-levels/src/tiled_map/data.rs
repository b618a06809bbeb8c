//! A tile layer's data, in each encoding and compression.
//!
//! The `tiled` crate inflates without a bound, and needs a C compiler for zstd.

use std::io::{self, Read};

use base64::Engine;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use crate::error::{Error, ErrorKind, Result};

/// The `count` global tile ids in a text. Nothing is inflated beyond that many.
pub(super) fn decode(
    text: &str,
    encoding: &str,
    compression: &str,
    count: usize,
) -> Result<Vec<u32>> {
    let ids = match encoding {
        "csv" => from_csv(text, count)?,
        "base64" => from_base64(text, compression, count)?,
        _ => return Err(unknown("encoding", encoding)),
    };
    whole(ids, count)
}

/// Refuses data that does not fill its layer exactly.
pub(super) fn whole(ids: Vec<u32>, count: usize) -> Result<Vec<u32>> {
    match ids.len() {
        found if found == count => Ok(ids),
        found if found < count => Err(Error::malformed(format!(
            "the data ends after {found} of its {count} tiles"
        ))),
        _ => Err(Error::malformed(format!(
            "the data holds more than the {count} tiles that its size allows"
        ))),
    }
}

pub(super) fn tile_id(word: &str) -> Result<u32> {
    word.parse().map_err(|_| {
        let beginning = &word[..word.floor_char_boundary(20)];
        Error::malformed(format!("{beginning:?} is not a tile's number"))
    })
}

fn from_csv(text: &str, count: usize) -> Result<Vec<u32>> {
    let mut ids = Vec::with_capacity(count.min(text.len() / 2 + 1));
    let (bytes, mut start) = (text.as_bytes(), 0);
    while ids.len() <= count {
        // Nearly every word is a few digits and a comma, which is read in one pass.
        let (mut id, mut end) = (0, start);
        while let Some(digit @ b'0'..=b'9') = bytes.get(end).filter(|_| end - start < 9) {
            (id, end) = (id * 10 + u32::from(digit - b'0'), end + 1);
        }
        if end == start || bytes.get(end) != Some(&b',') {
            let rest = text.get(start..).unwrap_or_default();
            if rest.trim_ascii_start().is_empty() {
                break;
            }
            let word = rest.split(',').next().unwrap_or_default();
            (id, end) = (tile_id(word.trim_ascii())?, start + word.len());
        }
        ids.push(id);
        start = end + 1;
    }
    Ok(ids)
}

fn from_base64(text: &str, compression: &str, count: usize) -> Result<Vec<u32>> {
    let unbroken: String = text.split_ascii_whitespace().collect();
    let bytes = base64::prelude::BASE64_STANDARD
        .decode(unbroken)
        .map_err(|cause| Error::malformed(format!("the base64 data is damaged: {cause}")))?;
    let bytes = bytes.as_slice();
    let ids = match compression {
        "" => read_ids(bytes, count),
        "zlib" => read_ids(ZlibDecoder::new(bytes), count),
        "gzip" => read_ids(GzDecoder::new(bytes), count),
        "zstd" => StreamingDecoder::new(bytes)
            .map_err(io::Error::other)
            .and_then(|decoder| read_ids(decoder, count)),
        _ => return Err(unknown("compression", compression)),
    };
    ids.map_err(|cause| Error::malformed(format!("the {compression} data is damaged: {cause}")))
}

/// Reads one id more than `count` at most, a block at a time so that the bytes are never all held.
fn read_ids(bytes: impl Read, count: usize) -> io::Result<Vec<u32>> {
    const BLOCK: u64 = 1 << 16;
    let mut bytes = bytes.take(4 * (count as u64 + 1));
    let (mut ids, mut block) = (Vec::new(), Vec::new());
    while bytes.by_ref().take(BLOCK).read_to_end(&mut block)? > 0 {
        ids.extend(block.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)));
        block.clear();
    }
    ids.shrink_to_fit();
    Ok(ids)
}

fn unknown(what: &str, name: &str) -> Error {
    let cause = format!("the {what} {name:?} is not one that Tiled writes");
    Error::new(ErrorKind::Unsupported, cause)
}
