//! Soups that are given to a search, and cannot be made again from their numbers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{Document, Format, Pattern, Rule, WriteError};

/// What a census keeps of the given soups of one seed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Given {
    /// The sum of the [`digest`]s of all that were counted, which shows whether the same ones are given again.
    pub(super) digest: u32,
    /// The [`text`] of each sample and record, by number.
    pub(super) soups: BTreeMap<u64, String>,
}

/// Its RLE on one line, with no header.
pub(super) fn text(soup: &Pattern, rule: &Rule) -> Result<String, WriteError> {
    let rle = Document::new(soup.clone(), rule.clone()).to_text(Format::Rle)?;
    let body: String = rle.lines().skip_while(|line| !line.starts_with("x = ")).skip(1).collect();
    Ok(body.split_inclusive('!').next().unwrap_or_default().to_owned())
}

pub(super) fn digest(number: u64, text: &str) -> u32 {
    let hash = Sha256::new().chain_update(number.to_le_bytes()).chain_update(text).finalize();
    u32::from_le_bytes([hash[0], hash[1], hash[2], hash[3]])
}
