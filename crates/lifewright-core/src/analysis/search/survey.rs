//! A first look at a rule.

use std::collections::BTreeMap;

use super::{Census, Search, SearchError, Symmetry, TRIAL, growth};
use crate::analysis::{Kind, Labeler};
use crate::{Budget, Document, Progress, Rule, Universe};

/// The soups of an exploding rule are looked at after this many generations, for what has come free of them.
const GENERATIONS: [u32; 3] = [32, 64, 128];
/// A rule that explodes is left when this many soups have not settled, as those take nearly all of the time.
const MOST_UNSETTLED: u64 = 8;

/// What the soups of a rule do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Behaviour {
    /// Most leave nothing.
    Dies,
    /// Most leave still lifes, oscillators or spaceships.
    Settles,
    /// More than a tenth grow or stay chaotic.
    Explodes,
}

impl Behaviour {
    /// `dies`, `settles` or `explodes`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dies => "dies",
            Self::Settles => "settles",
            Self::Explodes => "explodes",
        }
    }
}

/// What a rule does with soups, and which objects appear. Unlike a [`Search`], it also takes a rule that explodes.
///
/// ```
/// use lifewright_core::analysis::{Behaviour, Survey, Symmetry};
/// use lifewright_core::Budget;
///
/// let mut survey = Survey::new(&"Seeds".parse()?, "abc", 100, Symmetry::default())?;
/// let _ = survey.work(&Budget::unlimited())?;
/// assert_eq!(survey.behaviour(), Behaviour::Explodes);
/// assert!(survey.objects().iter().any(|(apgcode, _)| apgcode.starts_with("xq")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Survey {
    search: Search,
    symmetry: Symmetry,
    soups: u64,
    /// If the rule explodes: the name of each object that came free, and how often it was seen.
    freed: Option<BTreeMap<String, (Option<String>, u64)>>,
}

impl Survey {
    /// A survey of the first `soups` of this seed.
    ///
    /// # Errors
    /// As for [`Search::new`].
    pub fn new(rule: &Rule, seed: &str, soups: u64, symmetry: Symmetry) -> Result<Self, SearchError> {
        Ok(Self {
            search: Search::new(rule, seed, 0..soups.min(TRIAL))?.with_symmetry(symmetry),
            symmetry,
            soups,
            freed: None,
        })
    }

    /// Sets the most threads to use. The default, and 0, is one for each core.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { search: self.search.with_threads(threads), ..self }
    }

    /// Works until it is done or the budget is spent.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn work(&mut self, budget: &Budget) -> Result<Progress, SearchError> {
        loop {
            match self.search.work(budget) {
                Err(SearchError::Explodes(_)) => return self.look_at_explosions().map(|()| Progress::Done),
                Ok(Progress::Done) if self.search.soups.end < self.soups && !self.is_clearly_exploding() => {
                    self.search.soups.end = self.search.soups.end.saturating_mul(2).min(self.soups);
                }
                other => return other,
            }
        }
    }

    fn is_clearly_exploding(&self) -> bool {
        self.behaviour() == Behaviour::Explodes && self.census().unsettled() >= MOST_UNSETTLED
    }

    fn look_at_explosions(&mut self) -> Result<(), SearchError> {
        let Search { rule, seed, .. } = &self.search;
        let (freed, mut labeler) = (self.freed.insert(BTreeMap::new()), Labeler::new(rule));
        for number in 0..TRIAL {
            let soup = Document::new(self.symmetry.soup(&format!("{seed}{number}")), rule.clone());
            let mut universe = Universe::with_options(&soup, &growth::options())?;
            for generation in GENERATIONS {
                let _ = universe.advance_to(generation, &Budget::unlimited())?;
                for object in labeler.objects(&universe.pattern(), &universe.generation()) {
                    let (species, is_free) = (object.species(), object.species().kind() != Kind::StillLife);
                    let name = species.name().map(str::to_owned);
                    is_free.then(|| freed.entry(species.census_code()).or_insert((name, 0)).1 += 1);
                }
            }
        }
        Ok(())
    }

    /// What the soups so far have done.
    pub fn behaviour(&self) -> Behaviour {
        let census = self.search.census();
        match () {
            () if self.freed.is_some() || census.unsettled() > census.soups() / 10 => Behaviour::Explodes,
            () if census.died() > census.soups() / 2 => Behaviour::Dies,
            () => Behaviour::Settles,
        }
    }

    /// The apgcode and the name of each row of the census, the commonest first. If the rule could not be searched, they are
    /// those of the oscillators and spaceships that came free of its first soups.
    pub fn objects(&self) -> Vec<(&str, Option<&str>)> {
        let mut freed: Vec<_> = self.freed.iter().flatten().collect();
        freed.sort_by_key(|(_, (_, count))| std::cmp::Reverse(count));
        let rows = self.census().rows().into_iter().map(|row| (row.apgcode(), row.name()));
        rows.chain(freed.into_iter().map(|(code, (name, _))| (code.as_str(), name.as_deref()))).collect()
    }

    /// What has been counted. It has no soups if the rule could not be searched.
    pub fn census(&self) -> &Census {
        self.search.census()
    }
}
