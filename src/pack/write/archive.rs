//! Writes a pack as a zip, by sections 4.3.7 to 4.3.16 of PKWARE's APPNOTE.TXT.
//!
//! The records are written here so that an entry can be streamed just as it is compressed, with
//! its sizes in front of it. Java's `ZipInputStream`, which servers' plugins use, refuses a stored
//! entry whose sizes follow it.

use std::io::{self, Write};

use flate2::write::DeflateEncoder;
use flate2::{Compression, CrcWriter};
use rayon::prelude::*;

use super::seal;
use crate::Error;
use crate::pack::{Pack, Stored};

/// How many files are read and compressed side by side.
const BATCH: usize = 32;

const FILE_HEADER: [u8; 2] = [3, 4];
const DIRECTORY_LINE: [u8; 2] = [1, 2];
const END: [u8; 2] = [5, 6];
const ZIP64_END: [u8; 2] = [6, 6];
const ZIP64_LOCATOR: [u8; 2] = [6, 7];

/// Version 2.0, the first with deflate.
const VERSION: u16 = 20;
const STORED: u16 = 0;
const DEFLATED: u16 = 8;
/// Midnight on 1 January 1980, the earliest time that a zip can hold.
const TIME_AND_DATE: [u16; 2] = [0, 0x21];
const MADE_ON_UNIX: u16 = 0x0300;
const PLAIN_FILE: u32 = 0o100_644 << 16;
const NAME_IS_UTF_8: u16 = 1 << 11;

/// The file `name` as a zip holds it. One that comes from a zip is taken as it lies there.
fn entry_of(pack: &Pack, name: &str) -> io::Result<Stored> {
    let unreadable = |error: Error| io::Error::other(error.message);
    if let Some(stored) = pack.stored(name).map_err(unreadable)? {
        return Ok(stored);
    }
    let mut bytes = pack.read(name).map_err(unreadable)?;
    let (crc32, size) = (crc32fast::hash(&bytes), bytes.len() as u64);
    let is_deflated = !is_compressed(name);
    if is_deflated {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&bytes)?;
        bytes = encoder.finish()?.into();
    }
    Ok(Stored { is_deflated, crc32, size, bytes })
}

/// The fields that an entry's own header shares with its line in the directory.
fn description(entry: &Stored, name: &str) -> io::Result<Record> {
    let flags = if name.is_ascii() { 0 } else { NAME_IS_UTF_8 };
    let method = if entry.is_deflated { DEFLATED } else { STORED };
    Ok(Record::default()
        .shorts([VERSION, flags, method])
        .shorts(TIME_AND_DATE)
        .ints([entry.crc32, narrow(entry.bytes.len())?, narrow(entry.size)?])
        .shorts([narrow(name.len())?, 0]))
}

/// Fields in a row, each with its lowest byte first.
#[derive(Default)]
struct Record(Vec<u8>);

impl Record {
    /// Starts a record with the signature of its `kind`.
    fn signed(kind: [u8; 2]) -> Self {
        Self::default().bytes(b"PK").bytes(&kind)
    }

    fn bytes(mut self, bytes: &[u8]) -> Self {
        self.0.extend(bytes);
        self
    }

    fn shorts<const N: usize>(self, values: [u16; N]) -> Self {
        self.bytes(values.map(u16::to_le_bytes).as_flattened())
    }

    fn ints<const N: usize>(self, values: [u32; N]) -> Self {
        self.bytes(values.map(u32::to_le_bytes).as_flattened())
    }

    fn longs<const N: usize>(self, values: [u64; N]) -> Self {
        self.bytes(values.map(u64::to_le_bytes).as_flattened())
    }
}

/// Whether the file's format is compressed already.
fn is_compressed(name: &str) -> bool {
    name.ends_with(".png") || name.ends_with(".ogg")
}

fn narrow<T>(value: impl TryInto<T>) -> io::Result<T> {
    value.try_into().map_err(|_| io::Error::other("the pack is larger than 4 GiB"))
}

/// Gives the number of bytes that it wrote.
pub fn write(pack: &Pack, output: impl Write) -> io::Result<u64> {
    let mut output = CrcWriter::new(output);
    let names: Vec<&str> = pack.paths_to_write().collect();
    let mut directory = Vec::new();
    let mut offset = 0;
    for batch in names.chunks(BATCH) {
        // Pictures and music are large and take no work, so each is read only when its turn comes.
        let early = |name: &&str| (!is_compressed(name)).then(|| entry_of(pack, name));
        let entries: Vec<_> = batch.par_iter().map(early).collect();
        for (name, entry) in batch.iter().zip(entries) {
            let entry = entry.unwrap_or_else(|| entry_of(pack, name))?;
            // Java finds such an entry by its name but does not list it, and that has to stay so.
            let name = &format!("{name}{}", if pack.poses_as_folder(name) { "/" } else { "" });
            let description = description(&entry, name)?;
            let header = Record::signed(FILE_HEADER).bytes(&description.0).bytes(name.as_bytes());
            output.write_all(&header.0)?;
            output.write_all(&entry.bytes)?;
            let line = Record::signed(DIRECTORY_LINE)
                .shorts([MADE_ON_UNIX | VERSION])
                .bytes(&description.0)
                .shorts([0, 0, 0])
                .ints([PLAIN_FILE, narrow(offset)?])
                .bytes(name.as_bytes());
            directory.extend(line.0);
            offset += (header.0.len() + entry.bytes.len()) as u64;
        }
    }
    output.write_all(&directory)?;
    let ending = ending(names.len() as u64, directory.len() as u64, offset)?.0;
    output.write_all(&ending)?;
    let seal = seal::text(output.crc().sum());
    output.write_all(seal.as_bytes())?;
    Ok(offset + (directory.len() + ending.len() + seal.len()) as u64)
}

/// What follows a directory of `count` lines and `length` bytes at `offset`, up to the comment.
fn ending(count: u64, length: u64, offset: u64) -> io::Result<Record> {
    let short_count = u16::try_from(count).unwrap_or(u16::MAX);
    let mut ending = Record::default();
    if short_count == u16::MAX {
        // The count does not fit, so Zip64's two records come first.
        let wide = Record::signed(ZIP64_END).longs([44]).shorts([45, 45]).ints([0, 0]);
        let locator = Record::signed(ZIP64_LOCATOR).ints([0]).longs([offset + length]).ints([1]);
        ending = wide.longs([count, count, length, offset]).bytes(&locator.0);
    }
    let last = Record::signed(END)
        .shorts([0, 0, short_count, short_count])
        .ints([narrow(length)?, narrow(offset)?])
        .shorts([seal::LENGTH]);
    Ok(ending.bytes(&last.0))
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, Read};

    use super::*;

    fn read_back(pack: &Pack) -> zip::ZipArchive<Cursor<Vec<u8>>> {
        let mut bytes = Vec::new();
        write(pack, &mut bytes).unwrap();
        zip::ZipArchive::new(Cursor::new(bytes)).unwrap()
    }

    #[test]
    fn another_reader_finds_every_file() {
        let files =
            [("a.txt", "text ".repeat(99)), ("é/b.png", "picture".into()), ("c", "".into())];
        let mut pack = Pack::default();
        for (name, text) in &files {
            pack.insert(*name, text.as_str());
        }
        let mut zip = read_back(&pack);
        for (name, text) in files {
            let mut found = String::new();
            zip.by_name(name).unwrap().read_to_string(&mut found).unwrap();
            assert_eq!(found, text);
        }
    }

    #[test]
    fn a_file_from_a_zip_is_not_compressed_again() {
        let mut theirs = zip::ZipWriter::new(tempfile::NamedTempFile::new().unwrap());
        let options = zip::write::SimpleFileOptions::default();
        let stored = options.compression_method(zip::CompressionMethod::Stored);
        for (name, options) in [("a.txt", stored), ("b.png", options.compression_level(Some(1)))] {
            theirs.start_file(name, options).unwrap();
            theirs.write_all("text ".repeat(999).as_bytes()).unwrap();
        }
        let theirs = theirs.finish().unwrap();
        let mut ours = read_back(&Pack::open(theirs.path()).unwrap());
        let mut theirs = zip::ZipArchive::new(theirs).unwrap();
        for index in 0..2 {
            let [mut before, mut after] = [Vec::new(), Vec::new()];
            theirs.by_index_raw(index).unwrap().read_to_end(&mut before).unwrap();
            ours.by_index_raw(index).unwrap().read_to_end(&mut after).unwrap();
            assert_eq!(before, after);
            assert_eq!(ours.by_index(index).unwrap().read_to_end(&mut after).unwrap(), 5 * 999);
        }
    }

    #[test]
    fn a_zip_may_hold_more_files_than_sixteen_bits_count() {
        let mut pack = Pack::default();
        for index in 0..66_000 {
            pack.insert(format!("{index}.png"), "");
        }
        assert_eq!(read_back(&pack).len(), 66_000);
    }
}
