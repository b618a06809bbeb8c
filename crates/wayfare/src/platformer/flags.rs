//! The two small sets that everything else speaks in: buttons, and kinds of move.

/// Declares a set of named bits that prints, and is saved, as a list of its names.
macro_rules! named_set {
    ($(#[$doc:meta])* $set:ident($bits:ty) { $($(#[$item_doc:meta])* $item:ident = $bit:literal, $name:literal;)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct $set($bits);

        impl $set {
            /// The empty set.
            pub const NONE: Self = Self(0);
            $($(#[$item_doc])* pub const $item: Self = Self(1 << $bit);)*
            /// Every member.
            pub const ALL: Self = Self(0 $(| 1 << $bit)*);
            const NAMED: &[(Self, &str)] = &[$((Self::$item, $name)),*];

            /// Whether any of `others` is in the set.
            #[inline]
            pub const fn has(self, others: Self) -> bool {
                self.0 & others.0 != 0
            }

            /// The set itself if `condition` holds, and otherwise the empty one.
            #[inline]
            #[must_use]
            pub const fn when(self, condition: bool) -> Self {
                if condition { self } else { Self::NONE }
            }

            /// The members' names.
            pub fn names(self) -> impl Iterator<Item = &'static str> {
                Self::NAMED.iter().filter(move |(item, _)| self.has(*item)).map(|(_, name)| *name)
            }

            /// The member with this name.
            pub fn named(name: &str) -> Option<Self> {
                Self::NAMED.iter().find(|(_, known)| *known == name).map(|(item, _)| *item)
            }

            /// The set as a number, with the members' bits in the order they are listed here.
            #[inline]
            pub const fn bits(self) -> $bits {
                self.0
            }

            /// The set for such a number. Bits that mean nothing are dropped.
            #[inline]
            pub const fn from_bits(bits: $bits) -> Self {
                Self(bits & Self::ALL.0)
            }
        }

        impl std::ops::BitOr for $set {
            type Output = Self;

            #[inline]
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl std::ops::BitOrAssign for $set {
            #[inline]
            fn bitor_assign(&mut self, other: Self) {
                self.0 |= other.0;
            }
        }

        impl std::ops::BitAnd for $set {
            type Output = Self;

            #[inline]
            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl std::ops::Sub for $set {
            type Output = Self;

            #[inline]
            fn sub(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }

        impl std::fmt::Debug for $set {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.debug_set().entries(self.names()).finish()
            }
        }

        #[cfg(feature = "serde")]
        impl serde::Serialize for $set {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.names().collect::<Vec<_>>().serialize(serializer)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $set {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Vec::<String>::deserialize(deserializer)?.iter().try_fold(Self::NONE, |set, name| {
                    let unknown = || serde::de::Error::unknown_variant(name, &[$($name),*]);
                    Ok(set | Self::named(name).ok_or_else(unknown)?)
                })
            }
        }
    };
}

named_set! {
    /// The buttons held during one tick.
    ///
    /// ```
    /// use wayfare::platformer::Buttons;
    ///
    /// let held = Buttons::RIGHT | Buttons::JUMP;
    /// assert!(held.has(Buttons::JUMP));
    /// assert_eq!(held.horizontal(), 1.0);
    /// ```
    Buttons(u8) {
        /// Go left.
        LEFT = 0, "left";
        /// Go right.
        RIGHT = 1, "right";
        /// Climb, take hold of a ladder, or enter a door.
        UP = 2, "up";
        /// Climb down, or drop through a one-way platform or from a rope.
        DOWN = 3, "down";
        /// Jump, when newly pressed.
        JUMP = 4, "jump";
        /// Dash, when newly pressed.
        DASH = 5, "dash";
    }
}

impl Buttons {
    /// -1 for left, 1 for right, and 0 for neither or both.
    #[inline]
    pub fn horizontal(self) -> f32 {
        f32::from(i8::from(self.has(Self::RIGHT)) - i8::from(self.has(Self::LEFT)))
    }

    /// -1 for up, 1 for down, and 0 for neither or both.
    #[inline]
    pub fn vertical(self) -> f32 {
        f32::from(i8::from(self.has(Self::DOWN)) - i8::from(self.has(Self::UP)))
    }

    /// Left for a negative number, right for a positive one, and nothing for zero.
    #[inline]
    pub fn toward(sign: f32) -> Self {
        Self::LEFT.when(sign < 0.0) | Self::RIGHT.when(sign > 0.0)
    }
}

named_set! {
    /// The kinds of move that a link is made of. A query can forbid or price each.
    Moves(u16) {
        /// A jump from a floor, a ladder or a rope.
        JUMP = 0, "jump";
        /// Leaving a platform without a jump.
        FALL = 1, "fall";
        /// Going down through a one-way platform, or letting go of a rope.
        DROP = 2, "drop";
        /// Getting on or off a ladder or a rope.
        CLIMB = 3, "climb";
        /// A further jump in the air.
        AIR_JUMP = 4, "air-jump";
        /// A jump off a wall.
        WALL_JUMP = 5, "wall-jump";
        /// A dash.
        DASH = 6, "dash";
        /// A bounce on a spring.
        SPRING = 7, "spring";
        /// One of the game's own links, such as a door or a teleporter.
        DOOR = 8, "door";
        /// Getting on or off a moving platform.
        RIDE = 9, "ride";
    }
}
