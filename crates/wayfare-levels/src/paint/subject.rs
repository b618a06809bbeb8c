//! A rule as it applies to one thing: the room that the thing takes up, and its numbers.

use wayfare::platformer::Mover;
use wayfare::{Point, Rect};

use crate::drawing::{Form, Frame, Label, Layer, Outline, Thing};
use crate::error::{Error, Result};
use crate::{Amount, Kind, Rule, Track, Value};

pub(crate) struct Subject<'a> {
    pub rule: &'a Rule,
    /// Where its properties are. The characters of a text level have none.
    owner: Option<(&'a Layer, &'a Thing)>,
}

impl<'a> Subject<'a> {
    pub fn of(rule: &'a Rule, layer: &'a Layer, thing: &'a Thing) -> Self {
        let owner = Some((layer, thing));
        Self { rule, owner }
    }

    pub fn bare(rule: &'a Rule) -> Self {
        Self { rule, owner: None }
    }

    /// Whether two things under this rule may differ by their properties.
    pub fn reads_properties(&self) -> bool {
        let track = self.rule.track.iter();
        let ends = track.flat_map(|to| [&to.x, &to.y, &to.left, &to.right, &to.top, &to.bottom]);
        let mut amounts = ends.chain([&self.rule.speed]).flatten();
        amounts.any(|amount| !matches!(amount, Amount::Fixed(_)))
    }

    /// What a figure takes up under this rule, once it is put in place.
    pub fn outlines(&self, figure: &Label, frame: Frame) -> Result<Vec<Outline>> {
        let (width, height) = (figure.size.x, figure.size.y);
        let ramp = |left: f32, right: f32| {
            let corners = [(0.0, left), (width, right), (width, height), (0.0, height)];
            let mut points = corners.map(Point::from).to_vec();
            points.dedup();
            points.pop_if(|_| left == height);
            Outline::polygon(points)
        };
        let is_ignored = self.rule.ignore_shape && figure.form == Form::Tile;
        let has_shape = !figure.outlines.is_empty() && !is_ignored;
        let outline = match self.rule.kind() {
            _ if matches!(figure.form, Form::Point | Form::Text) => return Ok(Vec::new()),
            Kind::Slope if self.rule.left.is_some() => {
                let depth = |side| self.number(side).map(|depth| depth.min(height).max(0.0));
                ramp(depth(&self.rule.left)?, depth(&self.rule.right)?)
            }
            _ if has_shape => {
                return Ok(figure
                    .outlines
                    .iter()
                    .map(|own| own.through(frame))
                    .collect());
            }
            Kind::Slope => {
                let cause = "a slope with no shape of its own needs `left` and `right` in its rule";
                return Err(Error::malformed(cause));
            }
            Kind::SlopeUp => ramp(height, 0.0),
            Kind::SlopeDown => ramp(0.0, height),
            _ => Outline::rectangle(figure.area()),
        };
        Ok(vec![outline.through(frame)])
    }

    /// One of the rule's numbers for this thing. One that the rule leaves out is 0.
    pub fn number(&self, amount: &Option<Amount>) -> Result<f32> {
        let (name, times) = match amount {
            None => return Ok(0.0),
            Some(Amount::Fixed(number)) => return Ok(*number),
            Some(Amount::Property(name)) => (name, 1.0),
            Some(Amount::Scaled { property, times }) => (property, *times),
        };
        let value = self
            .owner
            .and_then(|(layer, thing)| thing.property(layer, name));
        let missing =
            || Error::malformed(format!("its rule needs a number in the property {name:?}"));
        Ok(value.and_then(Value::number).ok_or_else(missing)? * times)
    }

    /// The moving platform that starts in `area`. `shift` takes the game's positions to the
    /// level's, and `bottom` is where a y that counts upward starts.
    pub fn mover(&self, track: &Track, area: Rect, shift: Point, bottom: f32) -> Result<Mover> {
        let speed = self.number(&self.rule.speed)?;
        let (zero, down) = if track.y_up {
            (bottom, -1.0)
        } else {
            (shift.y, 1.0)
        };
        let x = |amount| self.number(amount).map(|x| shift.x + x);
        let y = |amount| self.number(amount).map(|y| zero + y * down);
        // The ends in the order that a positive speed visits them.
        let mut ends = if track.left.is_some() {
            let ends = [x(&track.right)? - area.max.x, x(&track.left)? - area.min.x];
            ends.map(|x| Point::new(x, 0.0)).to_vec()
        } else if track.top.is_some() {
            let ends = [y(&track.bottom)? - area.max.y, y(&track.top)? - area.min.y];
            ends.map(|y| Point::new(0.0, y)).to_vec()
        } else {
            vec![Point::new(
                self.number(&track.x)?,
                self.number(&track.y)? * down,
            )]
        };
        if (speed < 0.0) != (track.y_up && track.top.is_some()) {
            ends.reverse();
        }
        Mover::new(area, &ends, speed.abs()).map_err(Error::malformed)
    }
}
