//! Lines of text, whatever editor or shell wrote them.

use std::io::{BufRead, BufReader, Chain, Cursor, Read};

use encoding_rs_io::DecodeReaderBytes;

use super::Fault;

const MAX_LINE_BYTES: usize = 16 * 1024;
const BUFFER_SIZE: usize = 64 * 1024;

/// A file whose first bytes have been looked at, as UTF-8. Legacy code pages pass unchanged: they
/// agree with it on every character that matters here.
type Decoded<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>;

/// Reads one line at a time in bounded memory. Lines end in LF, CR or both.
pub struct Lines<R> {
    source: BufReader<Decoded<R>>,
    follows_return: bool,
    has_end: bool,
    bytes: Vec<u8>,
    text: String,
    number: u64,
}

impl<R: Read> Lines<R> {
    pub fn new(mut source: R) -> Result<Self, Fault> {
        let mut start = Vec::new();
        source.by_ref().take(4).read_to_end(&mut start).map_err(Fault::of_file)?;
        let missing_mark: &[u8] = match start[..] {
            [b'P', b'K', 3, 4] | [0xD0, 0xCF, 0x11, 0xE0] => {
                return Err(Fault::of_file("a workbook or an archive; save the table as CSV"));
            }
            [0x1F, 0x8B, ..] => return Err(Fault::of_file("compressed with gzip; unpack it")),
            // The first release read UTF-16 that has no byte-order mark, so every later one must.
            [1..=0xFF, 0, 1..=0xFF, 0] => &[0xFF, 0xFE],
            [0, 1..=0xFF, 0, 1..=0xFF] => &[0xFE, 0xFF],
            _ => &[],
        };
        let whole = Cursor::new([missing_mark, &start].concat()).chain(source);
        Ok(Self {
            source: BufReader::with_capacity(BUFFER_SIZE, DecodeReaderBytes::new(whole)),
            follows_return: false,
            has_end: true,
            bytes: Vec::new(),
            text: String::new(),
            number: 0,
        })
    }

    /// The present line, without the spaces and byte-order marks around it. Tabs stay, since they
    /// may separate empty cells.
    pub fn text(&self) -> &str {
        self.text.trim_matches([' ', '\u{a0}', '\u{feff}'])
    }

    pub fn number(&self) -> u64 {
        self.number
    }

    /// False for a last line that stops without a line end.
    pub fn has_end(&self) -> bool {
        self.has_end
    }

    pub fn fault(&self, cause: impl ToString) -> Fault {
        Fault::at(self.number, cause)
    }

    /// Moves to the next line that is neither blank nor a Markdown code fence. False at the end.
    pub fn advance(&mut self) -> Result<bool, Fault> {
        while self.read_line()? {
            let text = self.text().trim_start();
            if !text.is_empty() && !text.starts_with("```") {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn read_line(&mut self) -> Result<bool, Fault> {
        self.bytes.clear();
        self.number += 1;
        self.has_end = loop {
            let buffered = self.source.fill_buf().map_err(Fault::of_file)?;
            let len = buffered.iter().take_while(|byte| !b"\0\n\r".contains(byte)).count();
            let stop = buffered.get(len).copied();
            self.bytes.extend(&buffered[..len]);
            self.source.consume(len + stop.iter().len());
            if self.bytes.len() > MAX_LINE_BYTES {
                return Err(self.fault(format!("longer than the limit of {MAX_LINE_BYTES} bytes")));
            }
            let follows_return = std::mem::replace(&mut self.follows_return, stop == Some(b'\r'));
            match stop {
                None if len == 0 => break false,
                None => {}
                Some(0) => {
                    return Err(self.fault("a zero byte: the file is damaged, or is not text"));
                }
                Some(b'\n') if follows_return && len == 0 => {}
                Some(_) => break true,
            }
        };
        self.text.clear();
        self.text.push_str(&String::from_utf8_lossy(&self.bytes));
        Ok(self.has_end || !self.bytes.is_empty())
    }
}
