//! Zips, read as `java.util.zip.ZipFile` reads them.
//!
//! Tools that "protect" a pack falsify all that Java ignores: checksums, unpacked sizes, the count
//! of entries, disk numbers, and the names and sizes in local headers. Other readers then refuse
//! the zip or see other files in it than the game does, so this one ignores the same.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use flate2::read::DeflateDecoder;

use crate::sync::lock;

const END: Record = Record { signature: b"PK\x05\x06", length: 22 };
const LOCATOR_64: Record = Record { signature: b"PK\x06\x07", length: 20 };
const END_64: Record = Record { signature: b"PK\x06\x06", length: 56 };
const CENTRAL: Record = Record { signature: b"PK\x01\x02", length: 46 };
const LOCAL: Record = Record { signature: b"PK\x03\x04", length: 30 };

const STORED: u64 = 0;
const DEFLATED: u64 = 8;
/// Stands in a field whose value is in a Zip64 record.
const TOO_LARGE: u64 = 0xffff_ffff;

struct Record {
    signature: &'static [u8; 4],
    length: usize,
}

/// What a zip's central directory lists.
pub struct Listing {
    /// In the directory's order. Java finds the last of each name.
    pub entries: Vec<(String, ZipEntry)>,
    /// Why Java would not open the zip. Pictures can be taken from it all the same.
    pub refusal: Option<String>,
}

#[derive(Clone, Debug)]
pub struct ZipEntry {
    archive: Arc<Archive>,
    /// Where its local header is.
    pub offset: u64,
    method: u64,
    is_encrypted: bool,
    packed_size: u64,
    /// As stated, and so perhaps false.
    pub size: u64,
    /// As stated, and so perhaps false.
    pub crc32: u32,
}

#[derive(Debug)]
struct Archive {
    path: PathBuf,
    file: Mutex<File>,
    length: u64,
}

/// Where the central directory is, as the end record has it.
struct Directory {
    end: u64,
    length: u64,
    /// Its start, counted from the first local header. A zip may have anything before that.
    offset: u64,
    count: u64,
    /// Whether the zip's comment is said to run past the end of the file.
    overruns: bool,
}

pub fn list(path: &Path) -> io::Result<Listing> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    let archive = Arc::new(Archive { path: path.to_owned(), file: Mutex::new(file), length });
    let directory = archive.find_directory()?;
    let (start, base) = directory.start_and_base().ok_or_else(damaged)?;
    let headers = archive.bytes_at(start, directory.length as usize)?;

    let mut listing = Listing { entries: Vec::new(), refusal: None };
    if directory.overruns || directory.count > directory.length / CENTRAL.length as u64 {
        listing.refusal = Some("it claims to hold more than it does".into());
    }
    let mut rest = headers.as_slice();
    while !rest.is_empty() {
        let header = Header::take(&mut rest).ok_or_else(damaged)?;
        let name = String::from_utf8_lossy(header.name).into_owned();
        let entry = header.entry(&archive, base);
        if listing.refusal.is_none() {
            let fault = entry.fault().or(header.fault());
            listing.refusal = fault.map(|fault| format!("`{name}` {fault}"));
        }
        listing.entries.push((name, entry));
    }
    Ok(listing)
}

impl Directory {
    /// Where the directory starts in the file, and where the zip does.
    fn start_and_base(&self) -> Option<(u64, u64)> {
        let start = self.end.checked_sub(self.length)?;
        Some((start, start.checked_sub(self.offset)?))
    }
}

impl Archive {
    fn find_directory(&self) -> io::Result<Directory> {
        let tail_start = self.length.saturating_sub(END.length as u64 + 0xffff);
        let tail = self.bytes_at(tail_start, (self.length - tail_start) as usize)?;
        for (index, record) in tail.windows(END.length).enumerate().rev() {
            if !record.starts_with(END.signature) {
                continue;
            }
            let end = tail_start + index as u64;
            let comment_end = end + END.length as u64 + number(&record[20..22]);
            let directory = Directory {
                end,
                overruns: comment_end > self.length,
                count: number(&record[10..12]),
                length: number(&record[12..16]),
                offset: number(&record[16..20]),
            };
            if comment_end == self.length || self.leads_to_headers(&directory) {
                return Ok(self.widened(&directory).unwrap_or(directory));
            }
        }
        Err(io::Error::other("it is not a zip, or its end is missing"))
    }

    fn leads_to_headers(&self, directory: &Directory) -> bool {
        directory.start_and_base().is_some_and(|(start, base)| {
            self.record_at(start, &CENTRAL).is_some() && self.record_at(base, &LOCAL).is_some()
        })
    }

    /// The directory by the Zip64 end record, if there is one that agrees with the plain one.
    fn widened(&self, plain: &Directory) -> Option<Directory> {
        let locator =
            self.record_at(plain.end.checked_sub(LOCATOR_64.length as u64)?, &LOCATOR_64)?;
        let end = number(&locator[8..16]);
        let record = self.record_at(end, &END_64)?;
        let wide = Directory {
            end,
            count: number(&record[32..40]),
            length: number(&record[40..48]),
            offset: number(&record[48..56]),
            ..*plain
        };
        let agrees = [wide.length, TOO_LARGE].contains(&plain.length)
            && [wide.offset, TOO_LARGE].contains(&plain.offset)
            && [wide.count, 0xffff].contains(&plain.count);
        agrees.then_some(wide)
    }

    fn record_at(&self, offset: u64, record: &Record) -> Option<Vec<u8>> {
        let bytes = self.bytes_at(offset, record.length).ok()?;
        bytes.starts_with(record.signature).then_some(bytes)
    }

    fn bytes_at(&self, offset: u64, length: usize) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; length];
        Cursor { archive: self, offset }.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

/// Holds the file only for each read, so that threads can inflate side by side.
struct Cursor<'a> {
    archive: &'a Archive,
    offset: u64,
}

impl Read for Cursor<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = lock(&self.archive.file);
        file.seek(SeekFrom::Start(self.offset))?;
        let count = file.read(buffer)?;
        self.offset += count as u64;
        Ok(count)
    }
}

/// One header of the central directory.
struct Header<'a> {
    fields: &'a [u8],
    name: &'a [u8],
    extra: &'a [u8],
    comment: &'a [u8],
}

impl<'a> Header<'a> {
    fn take(rest: &mut &'a [u8]) -> Option<Self> {
        let fields = rest.split_off(..CENTRAL.length)?;
        if !fields.starts_with(CENTRAL.signature) {
            return None;
        }
        Some(Self {
            fields,
            name: rest.split_off(..number(&fields[28..30]) as usize)?,
            extra: rest.split_off(..number(&fields[30..32]) as usize)?,
            comment: rest.split_off(..number(&fields[32..34]) as usize)?,
        })
    }

    fn entry(&self, archive: &Arc<Archive>, base: u64) -> ZipEntry {
        let mut wide_values = self.zip64_block().unwrap_or_default().chunks_exact(8).map(number);
        let mut widen = |field: &[u8]| match number(field) {
            TOO_LARGE => wide_values.next().unwrap_or(TOO_LARGE),
            value => value,
        };
        // The Zip64 block holds them in this order.
        let size = widen(&self.fields[24..28]);
        let packed_size = widen(&self.fields[20..24]);
        let offset = widen(&self.fields[42..46]);
        ZipEntry {
            archive: archive.clone(),
            offset: base.saturating_add(offset),
            method: number(&self.fields[10..12]),
            is_encrypted: self.fields[8] & 1 != 0,
            packed_size,
            size,
            crc32: number(&self.fields[16..20]) as u32,
        }
    }

    /// Empty if there is none, and `None` if a block runs past the end of the extra field.
    fn zip64_block(&self) -> Option<&'a [u8]> {
        let (mut rest, mut found) = (self.extra, &[][..]);
        while let Some(head) = rest.split_off(..4) {
            let block = rest.split_off(..number(&head[2..]) as usize)?;
            if number(&head[..2]) == 1 {
                found = block;
            }
        }
        Some(found)
    }

    /// As `ZipFile.Source.checkAndAddEntry` has them.
    fn fault(&self) -> Option<&'static str> {
        if str::from_utf8(self.name).is_err() || str::from_utf8(self.comment).is_err() {
            return Some("has a name or a comment that is not UTF-8");
        }
        self.zip64_block().is_none().then_some("has a damaged header")
    }
}

impl ZipEntry {
    pub fn archive_path(&self) -> &Path {
        &self.archive.path
    }

    pub fn is_deflated(&self) -> bool {
        self.method == DEFLATED
    }

    /// Deflate takes two bytes to say nothing.
    pub fn is_empty(&self) -> bool {
        self.packed_size <= if self.is_deflated() { 2 } else { 0 }
    }

    /// The content as it lies in the zip.
    pub fn packed(&self) -> io::Result<impl Read + use<'_>> {
        if let Some(fault) = self.fault() {
            return Err(io::Error::other(format!("it {fault}")));
        }
        let header = self.archive.record_at(self.offset, &LOCAL).ok_or_else(damaged)?;
        let header_length = LOCAL.length as u64 + number(&header[26..28]) + number(&header[28..30]);
        let cursor = Cursor { archive: &self.archive, offset: self.offset + header_length };
        Ok(cursor.take(self.packed_size))
    }

    pub fn unpacked(&self) -> io::Result<Box<dyn Read + '_>> {
        let packed = self.packed()?;
        Ok(if self.is_deflated() {
            Box::new(DeflateDecoder::new(packed))
        } else {
            Box::new(packed)
        })
    }

    fn fault(&self) -> Option<&'static str> {
        if self.is_encrypted {
            return Some("is locked with a password");
        }
        let is_known = [STORED, DEFLATED].contains(&self.method);
        (!is_known).then_some("is compressed with another method than Deflate")
    }
}

/// Of up to eight bytes, the lowest first.
fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte))
}

fn damaged() -> io::Error {
    io::Error::other("the zip is damaged")
}
