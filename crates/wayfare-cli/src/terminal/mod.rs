//! Pictures as characters.

mod canvas;
mod colours;
mod page;

pub use page::Page;
