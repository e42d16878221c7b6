//! Files that are surely not patterns, so that the message can say what they are.

use super::decode::line_text;
use crate::format::ReadError;

const SIGNATURES: &[(&[u8], &str)] = &[
    (b"%PDF", "a PDF"),
    (b"GIF8", "a GIF; of pictures, only PNG is read"),
    (b"\xFF\xD8\xFF", "a JPEG; of pictures, only PNG is read"),
    (b"\xD0\xCF\x11\xE0", "an office document; save it as CSV or as plain text"),
    (b"{\\rtf", "rich text; save it as plain text"),
    (b"\xFD7zXZ", "packed with xz; unpack it first"),
    (b"BZh", "packed with bzip2; unpack it first"),
    (b"\x28\xB5\x2F\xFD", "packed with zstd; unpack it first"),
    (b"7z\xBC\xAF", "packed with 7-Zip; unpack it first"),
    (b"Rar!", "packed with RAR; unpack it first"),
    (b"version https://git-lfs", "a pointer of Git LFS; fetch the file that it stands for"),
];

const PAGE_TAGS: &[&str] = &["<!doctype", "<html", "<head", "<body", "<title", "<script", "<?xml", "<svg"];

/// Refuses a file that is empty, binary or a web page. `head` is its start.
pub(super) fn check(head: &[u8]) -> Result<(), ReadError> {
    if let Some((_, what)) = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature)) {
        return Err(ReadError::not_a_pattern(format!("this is {what}")));
    }
    if head
        .strip_prefix("\u{FEFF}".as_bytes())
        .unwrap_or(head)
        .iter()
        .all(|&byte| byte.is_ascii_whitespace() || byte == 0)
    {
        return Err(ReadError::not_a_pattern("the input is empty"));
    }
    if head.get(257..262) == Some(b"ustar") {
        return Err(ReadError::not_a_pattern("this is a tar archive; unpack it first"));
    }
    let start = &head[..head.len().min(4096)];
    let padding = start.iter().rev().take_while(|&&byte| matches!(byte, 0 | 0x1A)).count();
    let controls = start.iter().filter(|&&byte| matches!(byte, 0..=8 | 0x0E..=0x1A | 0x1C..=0x1F)).count() - padding;
    if controls > 2 && controls * 20 > start.len() - padding {
        return Err(ReadError::not_a_pattern("this is a binary file"));
    }
    let text = line_text(start).to_ascii_lowercase();
    let mut markup = text
        .lines()
        .map(str::trim_start)
        .take_while(|line| !line.starts_with(['#', '!', 'x']) && !line.starts_with("[m2]"));
    if markup.any(|line| line.starts_with('<') && PAGE_TAGS.iter().any(|tag| line.contains(tag))) {
        return Err(ReadError::not_a_pattern(
            "this is an HTML page; download the file itself, or copy the pattern's text",
        ));
    }
    Ok(())
}
