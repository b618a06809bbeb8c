//! Where things end up: flips, turns, anchors, offsets, and the half-a-cell rule.

use wayfare::{Point, Random, Rect};
use wayfare_levels::Kind;

use crate::support::*;

/// A tileset whose first tile collides only in a box.
fn tileset(attributes: &str, inner: &str, area: &str) -> String {
    let tile = format!(r#"<tile id="0"><objectgroup><object {area}/></objectgroup></tile>"#);
    format!(r#"<tileset firstgid="1" {attributes}>{inner}{tile}</tileset>"#)
}

const SQUARE: &str = r#"tilewidth="16" tileheight="16""#;
const CORNER: &str = r#"x="0" y="0" width="4" height="2""#;

/// The box around the one shape in a map.
#[track_caller]
fn only_shape(contents: &str) -> [f32; 4] {
    let level = level(&map(4, 4, contents), ALL_SOLID);
    let [shape] = level.shapes() else {
        panic!("{:?}", level.shapes())
    };
    let boxes = shape
        .points
        .iter()
        .map(|&point| Rect::centred(point, 0.0, 0.0));
    let area = boxes.reduce(Rect::union).unwrap();
    [area.min.x, area.min.y, area.width(), area.height()]
        .map(|value| (value * 100.0).round() / 100.0)
}

#[test]
fn the_diagonal_flip_comes_before_the_other_two() {
    let expected = [
        (0b000, [0.0, 0.0, 4.0, 2.0]),
        (0b100, [12.0, 0.0, 4.0, 2.0]),
        (0b010, [0.0, 14.0, 4.0, 2.0]),
        (0b110, [12.0, 14.0, 4.0, 2.0]),
        (0b001, [0.0, 0.0, 2.0, 4.0]),
        (0b101, [14.0, 0.0, 2.0, 4.0]),
        (0b011, [0.0, 12.0, 2.0, 4.0]),
        (0b111, [14.0, 12.0, 2.0, 4.0]),
    ];
    for (flips, area) in expected {
        let id: u32 = flips << 29 | 1;
        let contents = tileset(SQUARE, "", CORNER) + &layer(1, 1, &id.to_string());
        assert_eq!(only_shape(&contents), area, "{flips:03b}");
    }
}

#[test]
fn a_large_tile_grows_up_and_to_the_right_from_its_cell() {
    let large = r#"tilewidth="32" tileheight="48""#;
    let placed = |attributes: &str, inner| {
        only_shape(&(tileset(attributes, inner, CORNER) + &layer(1, 4, "0,0,0,1")))
    };
    assert_eq!(placed(large, ""), [0.0, 16.0, 4.0, 2.0]);
    assert_eq!(
        placed(large, r#"<tileoffset x="3" y="-5"/>"#),
        [3.0, 11.0, 4.0, 2.0]
    );
    assert_eq!(
        placed(
            r#"tilewidth="32" tileheight="32" tilerendersize="grid""#,
            ""
        ),
        [0.0, 48.0, 2.0, 1.0]
    );
}

#[test]
fn a_tile_object_hangs_from_its_anchor_and_turns_about_it() {
    let placed = |alignment: &str, object: &str| {
        let object = objects(&format!(r#"<object x="32" y="32" {object}/>"#));
        only_shape(&(tileset(&format!("{SQUARE} {alignment}"), "", CORNER) + &object))
    };
    assert_eq!(placed("", r#"gid="1""#), [32.0, 16.0, 4.0, 2.0]);
    assert_eq!(
        placed("", r#"gid="1" width="32" height="8""#),
        [32.0, 24.0, 8.0, 1.0]
    );
    assert_eq!(placed("", r#"gid="2147483649""#), [44.0, 16.0, 4.0, 2.0]);
    assert_eq!(
        placed("", r#"gid="1" rotation="90""#),
        [46.0, 32.0, 2.0, 4.0]
    );
    assert_eq!(
        placed(r#"objectalignment="center""#, r#"gid="1""#),
        [24.0, 24.0, 4.0, 2.0]
    );
    assert_eq!(
        placed(r#"objectalignment="topleft""#, r#"gid="1""#),
        [32.0, 32.0, 4.0, 2.0]
    );
}

#[test]
fn a_shape_counts_for_a_cell_where_it_covers_half() {
    let rows = |object: &str| level(&map(3, 1, &objects(object)), ALL_SOLID).rows();
    assert_eq!(rows(r#"<object x="8" width="31" height="16"/>"#), ["##."]);
    assert_eq!(rows(r#"<object x="9" width="31" height="16"/>"#), [".##"]);
    assert_eq!(
        rows(r#"<object width="6" height="16"/><object x="6" width="6" height="16"/>"#),
        ["..."]
    );
    assert_eq!(
        rows(r#"<object x="16" width="16" height="16"><ellipse/></object>"#),
        [".#."]
    );
    assert_eq!(
        rows(r#"<object x="18" y="2" width="12" height="12"><ellipse/></object>"#),
        ["..."]
    );
    assert_eq!(
        rows(r#"<object x="4" y="0"><polyline points="0,0 32,0"/></object>"#),
        ["##."]
    );
    assert_eq!(
        rows(r#"<object width="48" height="16"><text>Hello</text></object>"#),
        ["..."]
    );
}

#[test]
fn the_tiles_of_an_offset_layer_cover_cells_together() {
    let offset = layer(2, 2, "1,1,1,1").replace("<layer", r#"<layer offsetx="8" offsety="8""#);
    let level = level(&map(3, 3, &offset), ALL_SOLID);
    assert_eq!(level.rows(), [".#.", "###", ".#."]);
    assert_eq!(level.shapes().len(), 2, "a row of tiles is one shape");
}

#[test]
fn a_tall_one_way_box_has_one_top() {
    let text = map(1, 3, &objects(r#"<object y="16" width="16" height="32"/>"#));
    let level = level(&text, &ALL_SOLID.replace("solid", "one-way"));
    assert!(level.tile((0, 2)).is(Kind::Empty));
    assert_eq!(level.shapes().len(), 1);
}

#[test]
fn cover_agrees_with_counting_points_inside_random_polygons() {
    let mut random = Random::new(4);
    for _ in 0..60 {
        // Corners in order round a centre make a polygon that is concave but never crosses itself.
        let corner = |step: u8| {
            let (angle, radius) = (f32::from(step) * 0.785, 6.0 + random.below(44) as f32);
            Point::new(40.0 + radius * angle.cos(), 40.0 + radius * angle.sin())
        };
        let points: Vec<_> = (0..8).map(corner).collect();
        let written: Vec<_> = points
            .iter()
            .map(|point| format!("{},{}", point.x, point.y))
            .collect();
        let object = format!(
            r#"<object><polygon points="{}"/></object>"#,
            written.join(" ")
        );
        let level = level(&map(5, 5, &objects(&object)), ALL_SOLID);

        let inside = |x: f32, y: f32| {
            let sides = points.iter().zip(points.iter().cycle().skip(1));
            let crossed = sides.filter(|(a, b)| {
                (a.y > y) != (b.y > y) && x < a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)
            });
            crossed.count() % 2 == 1
        };
        for cell in level.grid().cells() {
            let at = |cell: i32, step: i32| cell as f32 * 16.0 + step as f32 / 2.0 + 0.25;
            let hits = (0..1024)
                .filter(|step| inside(at(cell.x, step % 32), at(cell.y, step / 32)))
                .count();
            if hits.abs_diff(512) > 16 {
                assert_eq!(
                    level.square(cell).blocks(),
                    hits > 512,
                    "{cell} of {object}"
                );
            }
        }
    }
}
