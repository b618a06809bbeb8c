//! Sorts a level's ground by how a platformer character gets there, for a level designer.

use std::collections::{BTreeMap, BTreeSet};

use wayfare::Cell;
use wayfare::platformer::{JumpGraph, Moves, NoRoute, Preferences, Reach};

use crate::{Colour, palette};

/// How a character gets to a cell. Of several that hold, the last listed is the one to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    /// By plain, dependable moves.
    Plain,
    /// Only with one of its abilities.
    Ability,
    /// Only by fragile links.
    Fragile,
    /// It gets there, and can never leave.
    Trap,
}

impl Access {
    /// Every kind, in order.
    pub const ALL: [Self; 4] = [Self::Plain, Self::Ability, Self::Fragile, Self::Trap];

    /// What a legend calls it.
    pub fn words(self) -> &'static str {
        match self {
            Self::Plain => "reachable",
            Self::Ability => "needs an ability",
            Self::Fragile => "only by fragile links",
            Self::Trap => "no way back",
        }
    }

    /// The colour that it is drawn in.
    pub fn colour(self) -> Colour {
        match self {
            Self::Plain => palette::GREEN,
            Self::Ability => palette::PURPLE,
            Self::Fragile => palette::YELLOW,
            Self::Trap => palette::ORANGE,
        }
    }
}

/// Where a character can come to stand, and on what terms.
///
/// ```
/// use wayfare::platformer::{Character, JumpGraph, Terrain};
/// use wayfare_scenes::{Access, Survey};
///
/// let terrain = Terrain::from_rows(&["....", "#..#", "#..#", "####"])?;
/// let graph = JumpGraph::bake(terrain, Character::named("walker").unwrap())?;
/// let survey = Survey::new(&graph, (0, 0).into(), &Default::default())?;
/// assert_eq!(survey.access()[&(1, 2).into()], Access::Trap);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Survey {
    /// Every cell that it can come to stand in.
    pub reachable: Vec<Cell>,
    /// Those that only fragile links lead to.
    pub fragile: Vec<Cell>,
    /// For each ability, those that it would not reach without it.
    pub needs: BTreeMap<&'static str, Vec<Cell>>,
    /// The cells of each place that can be entered but never left.
    pub traps: Vec<Vec<Cell>>,
}

impl Survey {
    /// Surveys the level from a cell that the character stands in.
    pub fn new(graph: &JumpGraph, start: Cell, preferences: &Preferences) -> Result<Self, NoRoute> {
        let reach = graph.reach(graph.terrain().feet_in(start), preferences)?;
        let reachable = reach.cells();
        let lost_under = |stricter: Preferences| {
            let kept = cells_reached(graph, start, &stricter);
            Vec::from_iter(
                reachable
                    .iter()
                    .copied()
                    .filter(|cell| !kept.contains(cell)),
            )
        };
        let needs = graph.abilities().names().map(|name| {
            let ability = Moves::named(name).unwrap_or_default();
            (name, lost_under(preferences.clone().forbid(ability)))
        });
        let traps = reach.traps().into_iter().map(|platforms| {
            BTreeSet::from_iter(platforms.into_iter().flat_map(|id| graph.cells_of(id)))
        });
        Ok(Self {
            fragile: lost_under(preferences.clone().dependable_only()),
            needs: needs.collect(),
            traps: Vec::from_iter(traps.filter(|trap| !trap.is_empty()).map(Vec::from_iter)),
            reachable,
        })
    }

    /// How it gets to each cell that it can get to.
    pub fn access(&self) -> BTreeMap<Cell, Access> {
        let lists = [(&self.reachable, Access::Plain)]
            .into_iter()
            .chain(self.needs.values().map(|cells| (cells, Access::Ability)))
            .chain([(&self.fragile, Access::Fragile)])
            .chain(self.traps.iter().map(|cells| (cells, Access::Trap)));
        let mut access = BTreeMap::new();
        for (cells, kind) in lists {
            access.extend(cells.iter().map(|&cell| (cell, kind)));
        }
        access
    }

    /// For each of some cells, the least sets of abilities that get there. There are none for a
    /// cell that takes no ability, or that is out of reach.
    pub fn abilities_needed(
        graph: &JumpGraph,
        start: Cell,
        preferences: &Preferences,
        cells: &[Cell],
    ) -> Vec<Vec<Moves>> {
        let abilities = graph.abilities();
        let is_within = |part: Moves, whole: Moves| part - whole == Moves::NONE;
        let mut needed = vec![Vec::new(); cells.len()];
        // A set's number is greater than those of its parts, so the least sets come first.
        let sets = (0..=abilities.bits()).map(Moves::from_bits);
        for set in sets.filter(|&set| is_within(set, abilities) && !cells.is_empty()) {
            let reached = cells_reached(graph, start, &preferences.clone().forbid(abilities - set));
            for (cell, least) in cells.iter().zip(&mut needed) {
                if reached.contains(cell) && !least.iter().any(|&less| is_within(less, set)) {
                    least.push(set);
                }
            }
        }
        for least in &mut needed {
            least.retain(|&set| set != Moves::NONE);
        }
        needed
    }
}

fn cells_reached(graph: &JumpGraph, start: Cell, preferences: &Preferences) -> BTreeSet<Cell> {
    let reach = graph.reach(graph.terrain().feet_in(start), preferences);
    reach.iter().flat_map(Reach::cells).collect()
}
