//! Lays a game out in a window of any size.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};
use wayfare::{Cell, Point};
use wayfare_scenes::games::Game;

use super::canvas::{Canvas, View};
use super::colours::Colours;

/// With fewer columns and rows than this for its picture, a game waits.
const SMALLEST: (u16, u16) = (20, 6);

pub struct Screen {
    colours: Colours,
    seed: u64,
    /// The part of the picture last shown, and where.
    shown: Option<(View, Rect)>,
}

impl Screen {
    pub fn new(seed: u64) -> Self {
        Self {
            colours: Colours::of_terminal(),
            seed,
            shown: None,
        }
    }

    pub fn shows_game(&self) -> bool {
        self.shown.is_some()
    }

    /// The point of the picture at a column and row, if it is shown there.
    pub fn point(&self, column: u16, row: u16) -> Option<Point> {
        let (view, area) = self
            .shown
            .filter(|(_, area)| area.contains(Position::new(column, row)))?;
        Some(view.point(
            f32::from(column - area.x) + 0.5,
            f32::from(row - area.y) + 0.5,
        ))
    }

    pub fn draw(&mut self, frame: &mut Frame, game: &Game) {
        let (picture, window) = (game.picture(), frame.area());
        let paused = if game.is_paused() {
            "  PAUSED".bold().not_dim()
        } else {
            "".into()
        };
        let common = format!("{} | q quit | seed {}", Game::COMMON_HELP, self.seed);
        let mut lines: Vec<Line> = picture
            .caption
            .iter()
            .map(|line| line.as_str().into())
            .collect();
        lines.extend([
            Line::from(game.help()).dim(),
            Line::from(vec![common.into(), paused]).dim(),
        ]);
        let rows = window.height.saturating_sub(lines.len() as u16);
        if window.width < SMALLEST.0 || rows < SMALLEST.1 {
            self.shown = None;
            let message =
                Paragraph::new("The window is too small. Enlarge it, or press q to leave.");
            return frame.render_widget(message.wrap(Wrap { trim: true }), window);
        }

        let columns_per_cell = if picture.width <= u32::from(window.width / 2) {
            2
        } else {
            1
        };
        let (width, height) = (
            picture.width.min(window.width.into()),
            picture.height.min(rows.into()),
        );
        let (old, focus) = (
            self.shown.map_or(Cell::default(), |(view, _)| view.origin),
            game.focus(),
        );
        let origin = Cell::new(
            scroll(old.x, focus.x, width, picture.width),
            scroll(old.y, focus.y, height, picture.height),
        );
        let view = View {
            origin,
            width,
            height,
            columns_per_cell,
        };
        let columns = view.columns() as u16;
        let area = Rect::new(
            (window.width - columns) / 2,
            (rows - height as u16) / 2,
            columns,
            height as u16,
        );
        let canvas = Canvas::paint(&picture, view);
        for (place, character) in area.positions().zip(canvas.rows().flatten()) {
            let (glyph, front, back) = character.look(self.colours);
            frame.buffer_mut()[place]
                .set_char(glyph)
                .set_fg(colour(front))
                .set_bg(colour(back));
        }
        self.shown = Some((view, area));

        let left = area.x.min(window.width.saturating_sub(80) / 2);
        let below = Rect::new(left, area.bottom(), window.width - left, lines.len() as u16);
        frame.render_widget(Paragraph::new(lines), below);
    }
}

/// The first cell to show along one axis: moved only as far as keeps the focus off the view's edges.
fn scroll(first: i32, focus: f32, shown: u32, whole: u32) -> i32 {
    let (focus, margin) = (focus.clamp(0.0, whole as f32) as i32, shown as i32 / 3);
    first
        .min(focus - margin)
        .max(focus + margin + 1 - shown as i32)
        .clamp(0, (whole - shown) as i32)
}

fn colour(colour: Option<anstyle::Color>) -> Color {
    match colour {
        Some(anstyle::Color::Rgb(full)) => Color::Rgb(full.0, full.1, full.2),
        Some(anstyle::Color::Ansi256(index)) => Color::Indexed(index.0),
        _ => Color::Reset,
    }
}

#[cfg(test)]
mod tests {
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;

    use super::*;

    #[test]
    fn every_game_keeps_its_focus_in_a_window_of_any_size() {
        for name in Game::names() {
            let (game, mut screen) = (Game::new(name, 1).unwrap(), Screen::new(1));
            for (width, height) in [
                (0, 0),
                (1, 1),
                (19, 40),
                (200, 5),
                (20, 12),
                (80, 24),
                (80, 30),
                (300, 90),
            ] {
                let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
                terminal.draw(|frame| screen.draw(frame, &game)).unwrap();
                let mut points = Rect::new(0, 0, width, height)
                    .positions()
                    .filter_map(|place| screen.point(place.x, place.y));
                let shows_focus = points.any(|point| point.distance(game.focus()) < 1.0);
                assert_eq!(
                    shows_focus,
                    width >= 20 && height >= 12,
                    "{name} in {width} x {height}"
                );
            }
        }
    }
}
