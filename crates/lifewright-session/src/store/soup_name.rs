//! The names of soups: ours, and the addresses of Catagolue's samples. Nothing is fetched.

use lifewright_core::analysis::{Symmetry, UnknownSymmetry};
use lifewright_core::{Document, Loaded, ReadError, ReadOptions};
use percent_encoding::percent_decode_str;

const ADDRESS: &str = "hashsoup/";

/// Why a text that starts like a soup's name opens none.
#[derive(Debug, thiserror::Error)]
pub enum SoupError {
    #[error("a soup is named soup:SEED:NUMBER or soup:SEED:NUMBER:SYMMETRY, such as soup:abc:17:D8_1")]
    Name,
    #[error("the address of a soup ends in hashsoup/SYMMETRY/ID/RULE")]
    Address,
    #[error(transparent)]
    Symmetry(#[from] UnknownSymmetry),
    #[error(transparent)]
    Read(#[from] ReadError),
}

/// `None` if `text` is not meant as a soup.
pub(super) fn open(text: &str, options: &ReadOptions) -> Option<Result<Loaded, SoupError>> {
    if let Some(name) = text.strip_prefix("soup:") {
        return Some(by_name(name).and_then(|soup| soup.read(text, None, options)));
    }
    let (site, path) = text.split_once(ADDRESS)?;
    (site.is_empty() || site.contains("catagolue")).then(|| by_address(path, options))
}

enum Soup {
    /// By its seed and number, written together.
    Hashed(Symmetry, String),
    Rle(String),
}

impl Soup {
    /// With the `rule` in a file's header, it is looked up like any other, and the options can replace it.
    fn read(self, name: &str, rule: Option<&str>, options: &ReadOptions) -> Result<Loaded, SoupError> {
        let rule = rule.map(|rule| format!(", rule = {rule}")).unwrap_or_default();
        let read = |cells: &str| Document::read(format!("x = 0, y = 0{rule}\n{cells}").as_bytes(), options);
        Ok(match self {
            Self::Hashed(symmetry, id) => {
                options.apply(read("!")?.into_document().with_pattern(symmetry.soup(&id)).with_name(name))
            }
            Self::Rle(cells) => read(&cells),
        }?)
    }
}

fn by_name(name: &str) -> Result<Soup, SoupError> {
    let id = |text: &str| match text.rsplit_once(':') {
        Some((seed, number)) => Some(format!("{seed}{}", number.parse::<u64>().ok()?)),
        None => text.ends_with(|last: char| last.is_ascii_digit()).then(|| text.to_owned()),
    };
    if name.ends_with('!') {
        return Ok(Soup::Rle(name.to_owned()));
    }
    // No symmetry is a number, so a seed may hold colons.
    match (id(name), name.rsplit_once(':').and_then(|(soup, symmetry)| Some((id(soup)?, symmetry)))) {
        (Some(id), _) => Ok(Soup::Hashed(Symmetry::default(), id)),
        (_, Some((id, symmetry))) => Ok(Soup::Hashed(symmetry.parse()?, id)),
        _ => Err(SoupError::Name),
    }
}

fn by_address(path: &str, options: &ReadOptions) -> Result<Loaded, SoupError> {
    let path = path.split(['?', '#']).next().unwrap_or_default();
    let parts = path.trim_end_matches('/').split('/').map(|part| percent_decode_str(part).decode_utf8_lossy());
    let parts: Vec<_> = parts.collect();
    let (symmetry, id, rule) = match &parts[..] {
        [symmetry, id] => (symmetry, id, None),
        [symmetry, id, rule] => (symmetry, id, Some(&**rule)),
        _ => return Err(SoupError::Address),
    };
    // The id of a soup that apgsearch was given ends in its cells.
    let soup = match (symmetry.contains("stdin"), id.split_once('-')) {
        (true, Some((_, cells))) => Soup::Rle(format!("{}!", cells.trim_end_matches('!'))),
        (true, None) => Soup::Hashed(Symmetry::default(), id.to_string()),
        (false, _) => Soup::Hashed(symmetry.parse()?, id.to_string()),
    };
    soup.read(id, rule, options)
}
