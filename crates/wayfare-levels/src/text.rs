//! Levels drawn with characters: our own text levels, and the body of a Moving AI map.

use std::collections::{BTreeMap, HashMap};

use wayfare::{Cell, Point};

use crate::drawing::{Frame, Label};
use crate::error::{Error, Result};
use crate::paint::{Canvas, Subject};
use crate::{Kind, Level, Rules, Square, files, limits};

const DEFAULT_TILE_SIZE: f32 = 16.0;

/// What characters mean where no rule says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Legend {
    Standard,
    MovingAi,
    /// Everything is empty, because the rules bring a legend of their own.
    Blank,
}

#[derive(Clone, Debug)]
pub(crate) struct TextLevel {
    text: String,
    legend: Legend,
    header_lines: usize,
    width: usize,
    height: usize,
}

/// What one character stands for.
#[derive(Clone, Copy)]
enum Glyph {
    Plain(Square),
    Marker,
    /// Something that is more than a tile, or is a marker too, by the place of its rule.
    Fixture(u16),
    Unknown,
}

impl TextLevel {
    /// Measures the level below the header. Blanks that no one can see do not count.
    pub fn new(text: String, legend: Legend, header_lines: usize) -> Result<Self> {
        let (mut width, mut height) = (0, 0);
        for (y, row) in files::lines(&text).skip(header_lines).enumerate() {
            let length = row.trim_end().chars().count();
            if length > 0 {
                (width, height) = (width.max(length), y + 1);
            }
        }
        if limits::cells(width as u64, height as u64)? == 0 {
            return Err(Error::malformed("the level is empty"));
        }
        Ok(Self {
            text,
            legend,
            header_lines,
            width,
            height,
        })
    }

    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// Each row with its line number.
    pub fn rows(&self) -> impl Iterator<Item = (usize, &str)> {
        let lines = (1..).zip(files::lines(&self.text));
        lines.skip(self.header_lines).take(self.height)
    }

    /// How often each character occurs.
    pub fn counts(&self) -> BTreeMap<char, usize> {
        let mut ascii = [0; 128];
        let mut counts = BTreeMap::new();
        for symbol in self.rows().flat_map(|(_, row)| row.chars()) {
            match ascii.get_mut(symbol as usize) {
                Some(count) => *count += 1,
                None => *counts.entry(symbol).or_default() += 1,
            }
        }
        counts.extend(('\0'..).zip(ascii).filter(|&(_, count)| count > 0));
        counts
    }

    pub fn level(&self, rules: &Rules) -> Result<Level> {
        let ruled = ruled_glyphs(rules);
        let legend = match self.legend {
            Legend::Standard if !ruled.is_empty() && !rules.keep_legend => Legend::Blank,
            legend => legend,
        };
        let glyph = |symbol| match ruled.get(&symbol) {
            Some(&glyph) => glyph,
            None => legend.glyph(symbol),
        };
        let ascii: Vec<Glyph> = ('\0'..='\x7f').map(glyph).collect();

        let tile_size = rules.tile_size.unwrap_or(DEFAULT_TILE_SIZE);
        let mut level = Level::empty(
            self.width as u32,
            self.height as u32,
            tile_size,
            rules.edges,
        );
        let (mut markers, mut fixtures) = (Vec::new(), Vec::new());
        for (y, (line, row)) in self.rows().enumerate() {
            let row = row.trim_end_matches(|end: char| end.is_whitespace() && end != ' ');
            let tiles = &mut level.tiles[y * self.width..][..self.width];
            for (x, (symbol, tile)) in row.chars().zip(tiles).enumerate() {
                let known = ascii.get(symbol as usize).copied();
                let cell = Cell::new(x as i32, y as i32);
                match known.unwrap_or_else(|| glyph(symbol)) {
                    Glyph::Plain(square) => *tile = square,
                    Glyph::Marker => markers.push((symbol, cell)),
                    Glyph::Fixture(rule) => fixtures.push((rule, cell)),
                    Glyph::Unknown => return Err(legend.refuse(symbol).at(line, x + 1)),
                }
            }
            let count = markers.len() + fixtures.len();
            limits::check(
                count,
                limits::MAX_MARKERS,
                "markers, springs and moving platforms",
            )?;
        }
        for (symbol, cell) in markers {
            level.mark(symbol.encode_utf8(&mut [0; 4]), cell);
        }
        for &(rule, cell) in &fixtures {
            if let Some(name) = &rules.rules[usize::from(rule)].marker {
                level.mark(name, cell);
            }
        }
        add_fixtures(&mut level, rules, &fixtures)?;
        Ok(level)
    }
}

/// Paints what a tile cannot hold. A run of cells under one rule is one spring or platform.
fn add_fixtures(level: &mut Level, rules: &Rules, fixtures: &[(u16, Cell)]) -> Result<()> {
    let side = level.tile_size;
    let mut canvas = Canvas::new(level);
    let continues = |&(rule, cell): &(u16, Cell), &next: &(u16, Cell)| {
        let kind = rules.rules[usize::from(rule)].kind();
        matches!(kind, Kind::Spring | Kind::MovingPlatform)
            && next == (rule, cell + Cell::new(1, 0))
    };
    for run in fixtures.chunk_by(continues) {
        let (rule, first) = run[0];
        let figure = Label {
            size: Point::new(run.len() as f32, 1.0) * side,
            ..Label::default()
        };
        let frame = Frame::IDENTITY.shifted(Point::new(first.x as f32, first.y as f32) * side);
        canvas.put(
            &Subject::bare(&rules.rules[usize::from(rule)]),
            &figure,
            frame,
        )?;
    }
    Ok(())
}

/// The characters that rules speak of. A later rule replaces an earlier one.
fn ruled_glyphs(rules: &Rules) -> HashMap<char, Glyph> {
    let mut glyphs = HashMap::new();
    for (place, rule) in (0..).zip(&rules.rules) {
        let glyph = match rule.kind() {
            Kind::Slope | Kind::Spring | Kind::MovingPlatform => Glyph::Fixture(place),
            _ if rule.marker.is_some() => Glyph::Fixture(place),
            kind => Glyph::Plain(rule.square(kind)),
        };
        let symbols = rule.chars.iter().flat_map(|chars| chars.chars());
        glyphs.extend(symbols.map(|symbol| (symbol, glyph)));
    }
    glyphs
}

impl Legend {
    fn glyph(self, symbol: char) -> Glyph {
        let marks = symbol.is_alphabetic() || symbol == '@';
        match self {
            Self::MovingAi => match symbol {
                '.' | 'G' | 'S' => Glyph::Plain(Square::EMPTY),
                '@' | 'O' | 'T' | 'W' => Glyph::Plain(Square::new(Kind::Solid, None, None)),
                _ => Glyph::Unknown,
            },
            Self::Standard => match Square::from_symbol(symbol) {
                Some(square) => Glyph::Plain(square),
                None if marks => Glyph::Marker,
                None => Glyph::Unknown,
            },
            Self::Blank if marks => Glyph::Marker,
            Self::Blank if is_debris(symbol) => Glyph::Unknown,
            Self::Blank => Glyph::Plain(Square::EMPTY),
        }
    }

    fn refuse(self, symbol: char) -> Error {
        let advice = match (self, symbol) {
            (_, '\t') => "has no fixed width; use spaces or dots",
            _ if is_debris(symbol) => "shows that this is not text saved as UTF-8 or UTF-16",
            (Self::MovingAi, _) => "is not in the Moving AI legend (. G S @ O T W)",
            _ => {
                "is not in the legend (# . = H - ^ / \\ 1-9, or a letter as a marker); \
                 a rule with `chars` can give it a meaning"
            }
        };
        Error::malformed(format!("{symbol:?} {advice}"))
    }
}

/// Whether a character is what binary data, or text in another encoding, turns into.
fn is_debris(symbol: char) -> bool {
    symbol.is_control() || symbol == char::REPLACEMENT_CHARACTER
}
