//! PNG, SVG and GIF.

use lifewright_core::{Progress, memory_limit};
use lifewright_session::export::{Export, ExportOptions, PictureFormat, Size};
use pyo3::prelude::*;

use crate::error::{Error, Result};
use crate::number::{Number, Rectangle, rect};
use crate::pattern::Document;
use crate::work::on_thread;

/// The arguments of `Pattern.render`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request {
    format: String,
    theme: String,
    grid: bool,
    size: Option<(u64, u64)>,
    cell: Option<u64>,
    region: Option<Rectangle>,
    frames: Option<u64>,
    every: Option<Number>,
    fps: Option<f64>,
    follow: bool,
    caption: Option<String>,
    show_generation: bool,
    graph: bool,
}

impl Request {
    fn options(self) -> Result<ExportOptions> {
        let Self {
            format,
            theme,
            grid,
            size,
            cell,
            region,
            frames,
            every,
            fps,
            follow,
            caption,
            show_generation,
            graph,
        } = self;
        let known = PictureFormat::ALL.into_iter().find(|known| known.extension() == format);
        let format = known.ok_or_else(|| Error::input(format!("a picture is png, svg or gif, not {format:?}")))?;
        if format != PictureFormat::Gif && (frames.is_some() || every.is_some() || fps.is_some() || follow) {
            return Err(Error::input("frames=, every=, fps= and follow= are for animations: make a GIF"));
        }
        let size = match (size, cell) {
            (Some(_), Some(_)) => return Err(Error::input("give size= or cell=, not both")),
            (Some((width, height)), None) => Size::Pixels { width, height },
            (None, cell) => cell.map_or(Size::Auto, Size::Cell),
        };
        let (theme, region, every) = (theme.parse()?, region.map(rect), every.map(|every| every.0));
        Ok(ExportOptions {
            theme,
            grid,
            size,
            region,
            frames,
            every,
            fps,
            follow,
            caption,
            shows_generation: show_generation,
            shows_graph: graph,
            ..ExportOptions::new(format)
        })
    }
}

#[pyfunction]
pub fn picture(py: Python, document: &Document, generations: Number, request: Request) -> PyResult<Vec<u8>> {
    let (document, options) = (document.0.clone(), ExportOptions { generations: generations.0, ..request.options()? });
    on_thread(py, "Drawing", move |job| {
        let (mut export, mut bytes) = (Export::new(&document, &options)?, Vec::new());
        job.in_slices(|budget| {
            let is_done = export.work(&mut bytes, budget)? == Progress::Done;
            job.report(export.progress(), String::new());
            // The list doubles as it grows, and Python gets a copy.
            let fits = bytes.len() as u64 <= memory_limit() / 3;
            fits.then_some(is_done.then_some(())).ok_or_else(|| Error::out_of_memory("the picture"))
        })?;
        Ok(bytes)
    })
}
