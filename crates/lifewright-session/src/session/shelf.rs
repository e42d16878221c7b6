//! The library and My patterns, as one list with pictures.

use std::collections::HashMap;
use std::sync::Arc;

use lifewright_core::{Document, Raster, library};

use super::Session;
use super::chores::Kind;
use super::open;
use crate::camera::Camera;
use crate::store::{MyPatterns, Overwrite, StoreError, loose};
use crate::words::{capitalised, sentence};
use crate::{Image, Level, Painter, ShelfItem, Source, Theme};

/// The most pictures that are kept.
const MAX_THUMBNAILS: usize = 1024;

#[derive(Default)]
pub(super) struct Shelf {
    mine: Vec<String>,
    /// The name of the last file that held several patterns, and those patterns.
    file: Option<(String, Vec<(String, Document)>)>,
    /// `None` for one that is being made, or cannot be.
    thumbnails: HashMap<(Item, Theme, u32), Option<Arc<Image>>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Item {
    Library(String),
    Mine(String),
    /// A place in the list of the last file's patterns.
    Entry(usize),
}

impl Session {
    /// The patterns that match `query`: those of an opened collection, then My patterns, then the library.
    pub fn shelf(&self, query: &str) -> Vec<ShelfItem> {
        let matches = |name: &str| loose(name).contains(&loose(query));
        let item = |source, name: &str, category: &str| ShelfItem {
            source,
            name: name.into(),
            category: category.into(),
            about: String::new(),
            credit: String::new(),
        };
        let in_file = self.shelf.file.iter().flat_map(|(file, entries)| {
            let found = entries.iter().filter(|(name, _)| matches(name));
            found.map(move |(name, document)| item(Source::Document(Box::new(document.clone()), None), name, file))
        });
        let mine = self.shelf.mine.iter().filter(|name| matches(name));
        let mine = mine.map(|name| item(Source::Mine(name.clone()), name, "My patterns"));

        // The category with the best match comes first.
        let mut found = library::search(query);
        let order: Vec<_> = found.iter().map(|entry| entry.category()).collect();
        found.sort_by_cached_key(|entry| order.iter().position(|category| *category == entry.category()));
        let built_in = found.into_iter().map(|entry| {
            let credit =
                entry.discoverer().map(String::from).into_iter().chain(entry.year().map(|year| year.to_string()));
            ShelfItem {
                about: entry.description().into(),
                credit: credit.collect::<Vec<_>>().join(", "),
                ..item(Source::Library(entry.name().into()), &capitalised(entry.name()), entry.category().name())
            }
        });
        in_file.chain(mine).chain(built_in).collect()
    }

    /// A square picture of an item of the [`shelf`](Self::shelf), or `None` while it is being made.
    pub fn thumbnail(&mut self, source: &Source, size: u32) -> Option<Arc<Image>> {
        let item = match source {
            Source::Library(name) => Item::Library(name.clone()),
            Source::Mine(name) => Item::Mine(name.clone()),
            Source::Document(wanted, _) => {
                Item::Entry(self.shelf.file.as_ref()?.1.iter().position(|(name, _)| wanted.name() == Some(name))?)
            }
            _ => return None,
        };
        let (theme, size) = (self.theme(), size.clamp(1, 1024));
        let key = (item, theme, size);
        if let Some(known) = self.shelf.thumbnails.get(&key) {
            return known.clone();
        }
        if self.shelf.thumbnails.len() >= MAX_THUMBNAILS {
            self.shelf.thumbnails.clear();
        }
        let (source, options, mine) = (source.clone(), self.read_options(), self.my_patterns());
        if let Source::Mine(name) = source {
            self.shelf.thumbnails.insert(key.clone(), None);
            let draw = move |_: &_| mine.load(&name).map(|document| picture(&document, theme, size));
            self.run_chore(Kind::Quiet, "", draw, move |session, drawn| match drawn {
                Ok(image) => _ = session.shelf.thumbnails.insert(key, Some(image)),
                Err(error @ StoreError::Damaged { .. }) => {
                    session.notify(Level::Error, sentence(&error.to_string()));
                    session.refresh_shelf();
                }
                Err(_) => {}
            });
            // The caller has had its tick, and with no threads nothing else would bring the next.
            (self.host.runner.waker)();
            return None;
        }
        let image = open::read(&source, &options, &mine).ok().map(|fetched| picture(&fetched.document, theme, size));
        self.shelf.thumbnails.insert(key, image.clone());
        image
    }

    /// Looks again at what is in My patterns, which another copy of the app may have changed.
    pub fn refresh_shelf(&mut self) {
        match self.my_patterns().names() {
            Ok(names) => self.shelf.mine = names,
            Err(error) => self.notify(Level::Warning, sentence(&format!("cannot list My patterns: {error}"))),
        }
    }

    pub(super) fn my_patterns(&self) -> MyPatterns {
        MyPatterns::new(self.host.storage.clone())
    }

    pub(super) fn shelve_entries(&mut self, file: String, entries: Vec<(String, Document)>) {
        let named = entries.into_iter().map(|(name, document)| (name.clone(), document.with_name(name)));
        self.shelf.file = Some((file, named.collect()));
        self.shelf.thumbnails.retain(|(item, ..), _| !matches!(item, Item::Entry(_)));
    }

    pub(super) fn keep(&mut self, name: String) {
        let (document, receipt) = (self.document().clone(), self.receipt());
        let (title, news) = (name.trim().to_owned(), format!("Saved \"{}\" to My patterns.", name.trim()));
        let save = move |mine: &MyPatterns, overwrite| mine.save(&name, &document, overwrite);
        self.change_mine(
            Arc::new(save),
            Overwrite::No,
            Box::new(move |session| {
                session.mark_saved(receipt, Some(title));
                news
            }),
        );
    }

    pub(super) fn rename(&mut self, from: String, to: String) {
        let news = format!("Renamed \"{from}\" to \"{}\".", to.trim());
        let rename = move |mine: &MyPatterns, overwrite| mine.rename(&from, &to, overwrite);
        self.change_mine(Arc::new(rename), Overwrite::No, Box::new(|_| news));
    }

    pub(super) fn delete(&mut self, name: String) {
        self.confirm(format!("Delete \"{name}\" from My patterns? This cannot be undone."), "Delete", move |session| {
            let news = format!("Deleted \"{name}\".");
            session.change_mine(Arc::new(move |mine, _| mine.delete(&name)), Overwrite::No, Box::new(|_| news));
        });
    }

    /// Makes a change in the background. If it would replace a pattern, asks and tries again.
    fn change_mine(&mut self, change: Change, overwrite: Overwrite, done: Box<dyn FnOnce(&mut Self) -> String>) {
        let (mine, attempt) = (self.my_patterns(), change.clone());
        self.run_chore(
            Kind::Save,
            "Saving to My patterns",
            move |_| attempt(&mine, overwrite),
            |session, result| {
                if let Err(StoreError::Exists(name)) = &result {
                    let text = format!("My patterns already has \"{name}\". Replace it?");
                    return session
                        .confirm(text, "Replace", |session| session.change_mine(change, Overwrite::Yes, done));
                }
                let news = result.map(|()| done(session));
                session.after_change(news);
            },
        );
    }

    fn after_change(&mut self, news: Result<String, StoreError>) {
        match news {
            Ok(news) => self.notify(Level::Info, news),
            Err(error) => self.notify(Level::Error, sentence(&error.to_string())),
        }
        self.shelf.thumbnails.retain(|(item, ..), _| !matches!(item, Item::Mine(_)));
        self.refresh_shelf();
    }
}

type Change = Arc<dyn Fn(&MyPatterns, Overwrite) -> Result<(), StoreError> + Send + Sync>;

fn picture(document: &Document, theme: Theme, size: u32) -> Arc<Image> {
    let mut camera = Camera::new(false);
    camera.resize(size, size);
    document.pattern().bounds().iter().for_each(|bounds| camera.fit(bounds));
    // Hollow squares and a rim would only be noise at this size.
    let theme = if theme.is_dark() { Theme::Dark } else { Theme::Light };
    let rule = document.rule().with_topology(Default::default()).unwrap_or_default();
    let pixels =
        Painter::new(theme).paint(&Raster::new(document.pattern(), &camera.view()), &rule, &document.generation());
    Arc::new(Image { width: size, height: size, pixels })
}
