//! Pictures as SVG.

use svg::node::element::{Circle, Element, Path, Polygon, Polyline, Text};
use svg::{Document, Node};
use wayfare::{Point, Rect};
use wayfare_scenes::{Colour, Picture};

use super::layout::{Layout, Mark};

pub fn encode(picture: &Picture) -> String {
    let layout = Layout::vector(picture);
    let mut document = Document::new()
        .set("width", layout.width)
        .set("height", layout.height)
        .set("viewBox", (0, 0, layout.width, layout.height))
        .set("font-family", "Hack, 'DejaVu Sans Mono', Menlo, monospace")
        .set("stroke-linecap", "round")
        .set("stroke-linejoin", "round");
    layout.marks(picture, |mark| match mark {
        Mark::Blocks(blocks, _) if blocks.is_empty() => {}
        Mark::Blocks(blocks, colour) => {
            let outline: String = blocks.into_iter().map(block).collect();
            let path = Path::new()
                .set("d", outline)
                .set("shape-rendering", "crispEdges");
            document.append(coloured(path, "fill", colour));
        }
        Mark::Disc(centre, radius, colour) => {
            let circle = Circle::new()
                .set("cx", centre.x)
                .set("cy", centre.y)
                .set("r", radius);
            document.append(coloured(circle, "fill", colour));
        }
        Mark::Polygon(points, colour) => {
            document.append(coloured(
                Polygon::new().set("points", list(&points)),
                "fill",
                colour,
            ));
        }
        Mark::Line(points, width, colour) => {
            let line = Polyline::new()
                .set("points", list(&points))
                .set("fill", "none")
                .set("stroke-width", width);
            document.append(coloured(line, "stroke", colour));
        }
        Mark::Text(start, size, text, colour) => {
            // `Text` escapes markup, but XML has no way to write these at all.
            let unwritable =
                |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
            let text = Text::new(text.replace(unwritable, "\u{fffd}"))
                .set("x", start.x)
                .set("y", start.y)
                .set("font-size", size);
            document.append(coloured(text, "fill", colour));
        }
    });
    format!("{document}\n")
}

/// Opacity gets its own attribute, since many editors read no eight-digit colours.
fn coloured(element: impl Into<Element>, attribute: &str, colour: Colour) -> Element {
    let mut element = element.into();
    element.assign(
        attribute,
        Colour {
            opacity: u8::MAX,
            ..colour
        }
        .to_string(),
    );
    if colour.opacity < u8::MAX {
        element.assign(
            "opacity",
            format!("{:.2}", f32::from(colour.opacity) / 255.0),
        );
    }
    element
}

fn block(rect: Rect) -> String {
    let (width, height) = (rect.width(), rect.height());
    format!("M{} {}h{width}v{height}h-{width}z", rect.min.x, rect.min.y)
}

fn list(points: &[Point]) -> String {
    let pairs: Vec<_> = points
        .iter()
        .map(|point| format!("{:.1},{:.1}", point.x, point.y))
        .collect();
    pairs.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_text_stays_text() {
        let mut picture = Picture::new(9, 2);
        picture.text((4.0, 1.0), 1.0, "<b>&\u{1b}", wayfare_scenes::palette::TEXT);
        let svg = encode(&picture);
        assert!(svg.contains("&lt;b&gt;&amp;\u{fffd}"), "{svg}");
    }
}
