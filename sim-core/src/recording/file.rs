//! A recording's bytes: a signature, the format's version, then blocks. The first block is the header.
//!
//! A block is its length, that length inverted, its checksum and its content. Each number is a little-endian
//! u32. The inverted length tells a damaged file from one that is only cut short.

use xxhash_rust::xxh3::xxh3_64;

use super::RecordingError;
use crate::{Error, Result};

const SIGNATURE: &[u8] = b"stepwell recording\n";

/// Changes whenever the layout of a header or an entry does.
pub const VERSION: u8 = 1;

pub fn opening() -> Vec<u8> {
    [SIGNATURE, &[VERSION]].concat()
}

pub fn write_block(content: &[u8], out: &mut Vec<u8>) {
    let length = content.len() as u32;
    out.extend([length, !length, xxh3_64(content) as u32].map(u32::to_le_bytes).as_flattened());
    out.extend(content);
}

/// Takes bytes in pieces of any size, and keeps only those of blocks that it has not given out.
#[derive(Default)]
pub struct Blocks {
    bytes: Vec<u8>,
    read: usize,
    /// Where in the file the next block starts.
    offset: u64,
}

impl Blocks {
    pub fn feed(&mut self, bytes: &[u8]) {
        self.bytes.drain(..std::mem::take(&mut self.read));
        self.bytes.extend(bytes);
    }

    /// The next block, once all of it has come.
    pub fn take(&mut self) -> Result<Option<Vec<u8>>> {
        if self.offset == 0 {
            if !self.bytes.iter().zip(SIGNATURE).all(|(given, wanted)| given == wanted) {
                return Err(RecordingError::NotARecording.into());
            }
            match self.bytes.get(SIGNATURE.len()) {
                None => return Ok(None),
                Some(&VERSION) => self.pass(SIGNATURE.len() + 1),
                Some(0) => return Err(RecordingError::NotARecording.into()),
                Some(&version) => {
                    return Err(RecordingError::RecordingTooNew { version, known: VERSION }.into());
                }
            }
        }
        let Some((frame, rest)) = self.bytes[self.read..].split_first_chunk::<12>() else { return Ok(None) };
        let [length, inverted, checksum] = bytemuck::cast::<_, [u32; 3]>(*frame);
        if length != !inverted {
            return Err(self.damaged("a block's length is wrong"));
        }
        let Some(content) = rest.get(..length as usize).map(<[u8]>::to_vec) else { return Ok(None) };
        if xxh3_64(&content) as u32 != checksum {
            return Err(self.damaged("a block's checksum is wrong"));
        }
        self.pass(12 + content.len());
        Ok(Some(content))
    }

    pub fn damaged(&self, cause: impl ToString) -> Error {
        RecordingError::RecordingDamaged { offset: self.offset, cause: cause.to_string() }.into()
    }

    fn pass(&mut self, count: usize) {
        self.read += count;
        self.offset += count as u64;
    }
}
