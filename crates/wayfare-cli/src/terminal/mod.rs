//! Pictures as characters.

mod canvas;
mod colours;
mod page;
mod screen;
mod session;

pub use page::Page;
pub use session::play;
