//! Every place where a part occurs, and replacing it there.

use rustc_hash::FxHashSet;

use super::phases::{phases, without_marks};
use crate::pattern::{Builder, Match};
use crate::periodic::MAX_CELLS;
use crate::{Budget, Document, EditError, Int, Orientation, Pattern, Rect, Universe};

/// The whole is gone through cell by cell.
const MOST_CELLS: u64 = 1 << 28;
const MOST_BLOCKS: u64 = 1 << 22;
/// A replacement that has this many cells in common with the part, and half of the smaller one's, is a variant of it.
const LEAST_IN_COMMON: u32 = 5;

/// One place where a part was found.
#[derive(Clone, Debug)]
pub struct Occurrence {
    bounds: Rect,
    orientation: Orientation,
    phase: u64,
    /// Its index among the part's forms, and how far that was moved.
    form: usize,
    shift: (Int, Int),
}

impl Occurrence {
    /// The smallest rectangle that holds its cells. On a torus it may reach across an edge.
    pub fn bounds(&self) -> Rect {
        self.bounds.clone()
    }

    /// How the part is turned there.
    pub fn orientation(&self) -> Orientation {
        self.orientation
    }

    /// The generations by which it is ahead of the part as that was given.
    pub fn phase(&self) -> u64 {
        self.phase
    }
}

/// The answer of [`occurrences`].
#[derive(Clone, Debug)]
pub struct Occurrences {
    whole: Document,
    part: Document,
    /// The part in each distinct orientation and phase.
    forms: Vec<Pattern>,
    places: Vec<Occurrence>,
}

/// Every place where `part` occurs in `whole` with no other cell beside it, in any of its phases, and in any orientation
/// if the rule is isotropic. It is run in the whole's rule. In History and Super rules only the live cells count.
///
/// Its phases are those that [`period`](super::period) finds within the budget.
///
/// ```
/// use lifewright_core::{Budget, analysis, library};
///
/// let found = analysis::occurrences(&library::find("Snark")?, &library::find("Snark loop")?, &Budget::unlimited())?;
/// assert_eq!(found.places().len(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the part is empty or has a state that the rule lacks, if its forms have more than 4 million cells in all or the
/// whole more than 268 million, or if memory runs out.
pub fn occurrences(part: &Document, whole: &Document, budget: &Budget) -> Result<Occurrences, EditError> {
    let (live, grid) = (without_marks(whole), whole.rule().topology());
    let part = in_rule_of(&live, part)?;
    part.pattern().bounds().ok_or(EditError::EmptyPart)?;
    if live.pattern().population() > MOST_CELLS || part.pattern().population() > MAX_CELLS {
        return Err(EditError::TooLargeToSearch);
    }
    let (mut forms, mut kinds, mut seen, mut cells) = (Vec::new(), Vec::new(), FxHashSet::default(), Int::ZERO);
    for phase in phases(&part, whole.generation().bit(0), budget) {
        let (phase, pattern) = phase?;
        for orientation in Orientation::all_of(part.rule()) {
            let form = orientation.apply(&pattern);
            let Some(bounds) = form.bounds().filter(|bounds| grid.has_room_for(bounds)) else { continue };
            if seen.insert((form.at_origin(), part.rule().turns_triangles(&bounds.x(), &bounds.y()))) {
                cells += form.population();
                kinds.push((orientation, phase, bounds));
                forms.push(form);
            }
        }
        if cells > MAX_CELLS {
            return Err(EditError::TooLargeToSearch);
        }
    }

    let depth =
        kinds.iter().filter_map(|(.., bounds)| bounds.width().max(bounds.height()).to_u64()).max().unwrap_or(0) + 1;
    let matches = grid.with_margin(live.pattern(), depth).matches(&forms, MOST_BLOCKS);
    let matches = matches.map_err(|error| EditError::TooManyPlaces(error.limit))?.ok_or(EditError::TooLargeToSearch)?;
    let places = matches.into_iter().map(|Match { part: form, shift }| {
        let (orientation, phase, bounds) = &kinds[form];
        Occurrence {
            bounds: bounds.translate(&shift.0, &shift.1),
            orientation: *orientation,
            phase: *phase,
            form,
            shift,
        }
    });
    // What crosses an edge is found on both sides.
    let is_kept = |place: &Occurrence| {
        grid.holds(&Rect::new(place.bounds.x(), place.bounds.y(), 1, 1))
            && !part.rule().turns_triangles(&place.shift.0, &place.shift.1)
    };
    let mut places: Vec<_> = places.filter(is_kept).collect();
    places.sort_by_cached_key(|place| (place.bounds.y(), place.bounds.x(), place.form));
    Ok(Occurrences { whole: whole.clone(), part, forms, places })
}

/// The live cells of `part` on the endless plane, in the rule of `whole`.
fn in_rule_of(whole: &Document, part: &Document) -> Result<Document, EditError> {
    let part = without_marks(part).without_edges();
    part.clone().with_rule(whole.rule().on_plane()).try_with_pattern(part.pattern().clone())
}

impl Occurrences {
    /// In the reading order of their top-left corners.
    pub fn places(&self) -> &[Occurrence] {
        &self.places
    }

    /// The whole, with `new` for the part in each place, turned and run on as the part is there. It may be empty.
    ///
    /// If `new` is a variant of the part, with at least five cells and half of the smaller one's in common, it lies so
    /// that those coincide. Otherwise the two have the same centre.
    ///
    /// # Errors
    /// If `new` has a state that the rule lacks or does not fit on the grid, or if memory runs out.
    pub fn replace(&self, new: &Document) -> Result<Document, EditError> {
        let new = in_rule_of(&self.part, new)?;
        let mut order: Vec<_> = self.places.iter().collect();
        order.sort_by_key(|place| place.form);
        let mut universe = Universe::new(&self.part.clone().with_pattern(over(self.part.pattern(), new.pattern())))?;
        let (mut taken, mut added) = (Pattern::empty(), Pattern::empty());
        for places in order.chunk_by(|one, other| one.form == other.form) {
            let Occurrence { form, phase, orientation, .. } = *places[0];
            universe.advance(self.part.generation() + phase - universe.generation())?;
            let new = orientation.apply(&universe.pattern());
            self.whole.check_room_for(&new)?;
            taken = &taken | &copies(&self.forms[form], places)?;
            added = &added | &copies(&new, places)?;
        }
        let grid = self.whole.rule().topology();
        self.whole.try_with_pattern(&(self.whole.pattern() - &grid.wrap(&taken)) | &grid.wrap(&added))
    }
}

/// `new`, moved to where it takes the place of `part`.
fn over(part: &Pattern, new: &Pattern) -> Pattern {
    let Some((to, from)) = part.bounds().zip(new.bounds()) else { return new.clone() };
    let (dx, dy) = part.best_shift(new);
    let (moved, fewest) = (new.translate(dx, dy), part.population().min(new.population()));
    let common = (part & &moved).population();
    if common >= LEAST_IN_COMMON && common * 2 >= fewest {
        return moved;
    }
    new.translate(
        (to.x() + to.right() - from.x() - from.right()) >> 1,
        (to.y() + to.bottom() - from.y() - from.bottom()) >> 1,
    )
}

/// `pattern` with the shift of each of the places, of which there is at least one.
/// It goes cell by cell, which for many small parts is faster than joining trees as [`Document::replace`] does.
fn copies(pattern: &Pattern, places: &[&Occurrence]) -> Result<Pattern, EditError> {
    let Some(corner) = pattern.bounds() else { return Ok(Pattern::empty()) };
    if pattern.population() * places.len() > MOST_CELLS {
        return Err(EditError::TooLargeToSearch);
    }
    let near = |x: Int, y: Int| {
        x.to_i64().zip(y.to_i64()).filter(|_| x.bits().max(y.bits()) < 62).ok_or(EditError::TooLargeToSearch)
    };
    let cells: Vec<_> = pattern
        .at_origin()
        .cells()
        .map(|cell| Ok((near(cell.x, cell.y)?, cell.state)))
        .collect::<Result<_, EditError>>()?;
    let (mut builder, first) = (Builder::default(), &places[0].shift);
    for place in places {
        let (dx, dy) = near(&place.shift.0 - &first.0, &place.shift.1 - &first.1)?;
        cells.iter().for_each(|&((x, y), state)| builder.set(x + dx, y + dy, state));
    }
    Ok(builder.finish().translate(corner.x() + &first.0, corner.y() + &first.1))
}
