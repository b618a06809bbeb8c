//! Runs a game in the terminal: takes it over, keeps time, and gives it back.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEvent, KeyModifiers,
    MouseButton, MouseEventKind,
};
use ratatui::crossterm::execute;
use wayfare_scenes::games::{Game, Input, Key};

use super::screen::Screen;

/// After a stall, a game skips what it is behind by more than this, instead of racing.
const MAX_LAG: Duration = Duration::from_millis(200);

/// Gives the terminal back on any way out, a panic included.
struct Session(DefaultTerminal);

impl Drop for Session {
    fn drop(&mut self) {
        // These fail only if the terminal has gone.
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = ratatui::try_restore();
    }
}

/// Plays until the player leaves or the process is asked to end.
pub fn play(mut game: Game, seed: u64) -> Result<()> {
    let stopped = Arc::new(AtomicBool::new(false));
    // A hang-up is left to kill the process: the terminal has gone, and polling it never returns.
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&stopped))?;
    }
    let mut session = Session(ratatui::try_init().context("cannot take over the terminal")?);
    execute!(io::stdout(), EnableMouseCapture)?;

    let mut screen = Screen::new(seed);
    let period = Duration::from_secs(1) / game.ticks_per_second();
    let mut due = Instant::now() + period;
    while !stopped.load(Ordering::Relaxed) {
        session.0.draw(|frame| screen.draw(frame, &game))?;
        let mut patience = due.saturating_duration_since(Instant::now());
        while event::poll(std::mem::take(&mut patience))? {
            match event::read()? {
                Event::Key(key) if is_quit(key) => return Ok(()),
                event => translate(&event, &screen).map_or(Ok(()), |input| game.input(input))?,
            }
        }
        let now = Instant::now();
        if now.saturating_duration_since(due) > MAX_LAG {
            due = now;
        }
        while due <= now {
            due += period;
            if screen.shows_game() {
                game.tick()?;
            }
        }
    }
    Ok(())
}

fn is_quit(key: KeyEvent) -> bool {
    matches!(key.code, KeyCode::Char('q' | 'Q') | KeyCode::Esc)
        || key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL)
}

fn translate(event: &Event, screen: &Screen) -> Option<Input> {
    match event {
        Event::Key(key) if !key.is_release() => Some(Input::Tap(match key.code {
            KeyCode::Up => Key::Up,
            KeyCode::Down => Key::Down,
            KeyCode::Left => Key::Left,
            KeyCode::Right => Key::Right,
            code => Key::Letter(code.as_char()?.to_ascii_lowercase()),
        })),
        Event::Mouse(mouse) => {
            let point = screen.point(mouse.column, mouse.row)?;
            match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => Some(Input::Click(point)),
                MouseEventKind::Drag(MouseButton::Left) => Some(Input::Drag(point)),
                _ => None,
            }
        }
        _ => None,
    }
}
