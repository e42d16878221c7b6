//! The names that the user has given to objects, by saving them in My patterns.

use lifewright_core::analysis::{Identification, Identifier, Tally};
use lifewright_core::{Document, Int, Rule, Topology};

use super::{MyPatterns, read_options};

/// No phase of an object has more cells than this for each letter of its apgcode.
const CELLS_PER_LETTER: usize = 64;
/// A cycle is found within this many of its periods.
const PERIODS: u32 = 4;

/// The patterns are read when a name is first missing, and each is followed only as far as an answer needs.
#[derive(Debug)]
pub struct OwnNames {
    mine: MyPatterns,
    patterns: Option<Vec<Own>>,
}

#[derive(Debug)]
struct Own {
    name: String,
    document: Document,
    followed_for: Int,
    apgcode: Option<String>,
}

impl OwnNames {
    /// Nothing is read yet.
    pub fn new(mine: MyPatterns) -> Self {
        Self { mine, patterns: None }
    }

    /// `answer`, with the user's names for the objects that the library does not have.
    pub fn name(&mut self, answer: Identification, rule: &Rule) -> Identification {
        let parts = answer.census().iter().map(Tally::species).filter(|species| !species.is_in_library());
        let parts = parts.filter_map(|species| Some((species.apgcode()?.len(), species.period())));
        let whole = answer.apgcode().filter(|_| answer.name().is_none()).map(str::len).zip(answer.period());
        let longest = parts.chain(whole).reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)));
        let Some((letters, period)) = longest else { return answer };
        let (rule, limit) = (plain(rule), period * PERIODS);
        let all = self.patterns.get_or_insert_with(|| read(&self.mine));
        let mut own: Vec<_> = all.iter_mut().filter(|own| plain(own.document.rule()) == rule).collect();
        for own in own.iter_mut().filter(|own| own.apgcode.is_none() && own.followed_for < limit) {
            if own.document.pattern().population() <= letters * CELLS_PER_LETTER {
                let found = Identifier::new(&own.document).with_limit(&limit).finish().ok();
                own.apgcode = found.and_then(|found| Some(found.apgcode()?.to_owned()));
                own.followed_for = limit.clone();
            }
        }
        answer.with_names(|code| Some(own.iter().find(|own| own.apgcode.as_deref() == Some(code))?.name.clone()))
    }
}

/// The rule whose apgcodes its objects have.
fn plain(rule: &Rule) -> Option<Rule> {
    rule.without_marks().as_ref().unwrap_or(rule).with_topology(Topology::endless()).ok()
}

/// A file that cannot be read names nothing, and is left where it is.
fn read(mine: &MyPatterns) -> Vec<Own> {
    let (mut files, options) = (mine.all().unwrap_or_default(), read_options());
    files.sort_by(|a, b| a.name.cmp(&b.name));
    let own = files.into_iter().filter_map(|saved| {
        let document = Document::read(&mine.bytes(&saved).ok()?[..], &options).ok()?.into_document();
        Some(Own { name: saved.name, document, followed_for: Int::ZERO, apgcode: None })
    });
    own.collect()
}
