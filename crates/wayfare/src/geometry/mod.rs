//! Places and directions. Everywhere the origin is at the top left and y points down.

mod cell;
mod direction;
mod point;
mod rect;

pub use cell::Cell;
pub use direction::Direction;
pub use point::Point;
pub use rect::Rect;

/// Converts a type with `x` and `y` fields to and from tuples, arrays and `mint`.
macro_rules! convert_pairs {
    ($name:ident, $number:ty) => {
        convert_pairs!(@ $name, ($number, $number));
        convert_pairs!(@ $name, [$number; 2]);
        convert_pairs!(@ $name, mint::Point2<$number>);
        convert_pairs!(@ $name, mint::Vector2<$number>);
    };
    (@ $name:ident, $other:ty) => {
        impl From<$other> for $name {
            #[inline]
            fn from(pair: $other) -> Self {
                let [x, y] = pair.into();
                Self { x, y }
            }
        }

        impl From<$name> for $other {
            #[inline]
            fn from(pair: $name) -> Self {
                [pair.x, pair.y].into()
            }
        }
    };
}

convert_pairs!(Cell, i32);
convert_pairs!(Point, f32);
