use std::io::{self, IsTerminal, Write};

use anstyle::Style;
use ratatui::crossterm::terminal;
use wayfare_scenes::Picture;

use super::canvas::{Canvas, View};
use super::colours::Colours;

/// The columns and rows that a drawing may take in a pipe or a file.
const PIPED_SIZE: (u16, u16) = (120, 60);

/// Room for a drawing among the lines that a command prints.
pub struct Page {
    view: View,
    colours: Colours,
}

impl Page {
    /// The page for a drawing of so many cells, if standard output has room for it.
    pub fn fitting((width, height): (u32, u32)) -> Option<Self> {
        let ((columns, rows), colours) = if io::stdout().is_terminal() {
            (terminal::size().ok()?, Colours::of_terminal())
        } else {
            (PIPED_SIZE, Colours::None)
        };
        // Without colour a drawing should read like a text level, a character a cell.
        let wide = colours != Colours::None && width <= u32::from(columns / 2);
        let view = View::whole(width, height, if wide { 2 } else { 1 });
        (width <= columns.into() && height <= rows.into()).then_some(Self { view, colours })
    }

    pub fn print(&self, picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
        for row in Canvas::paint(picture, self.view).rows() {
            let mut current = Style::new();
            for character in row {
                let (glyph, front, back) = character.look(self.colours);
                let style = Style::new().fg_color(front).bg_color(back);
                if style != current {
                    write!(out, "{style}")?;
                    current = style;
                }
                write!(out, "{glyph}")?;
            }
            writeln!(out, "{current:#}")?;
        }
        Ok(())
    }
}
