//! When to try getting on and off moving platforms.

use super::Planner;
use crate::platformer::bake::job::Effort;
use crate::platformer::link::Timetable;
use crate::platformer::profile::Profile;
use crate::platformer::{Platform, Terrain};

/// The most moments in a moving platform's round at which to get on or off.
const MOST_DEPARTURES: usize = 96;

impl Planner<'_> {
    /// The moments at which to try leaving, when one platform or both are moving.
    pub(super) fn departures(&self, from: &Platform, to: &Platform) -> Vec<Timetable> {
        let movers = [from, to].map(|platform| platform.mover(self.terrain));
        let movers: Vec<_> = movers.into_iter().flatten().collect();
        let (first, last) = (
            f64::from(movers[0].period()),
            f64::from(movers[movers.len() - 1].period()),
        );
        // Two moving platforms can be planned between only if their rounds come back into step.
        let in_step =
            |period: &f64| ((period / last).round() * last - period).abs() < 1e-5 * period;
        let Some(period) = (1..=12)
            .map(|rounds| f64::from(rounds) * first)
            .find(in_step)
        else {
            return Vec::new();
        };
        let spacing = self.profile.unit
            * if self.pass.effort == Effort::Quick {
                2.0
            } else {
                0.7
            };
        let marks = movers.iter().map(|mover| {
            mover.times_every(spacing).count()
                * (period / f64::from(mover.period())).round() as usize
        });
        let count = marks.max().unwrap_or(0).clamp(8, MOST_DEPARTURES);
        (0..count)
            .map(|index| Timetable {
                departs: (period * index as f64 / count as f64) as f32,
                period,
            })
            .collect()
    }
}

/// Two platforms as if they stood still: the first where it is at a departure, and the second
/// where it will be about when a jump gets there.
pub fn snapshots(
    terrain: &Terrain,
    profile: &Profile,
    [from, to]: [&Platform; 2],
    timetable: Timetable,
) -> [Platform; 2] {
    let (departs, arc) = (f64::from(timetable.departs), profile.best_arc());
    let from = from.shifted(from.offset(terrain, departs));
    let rise = from.bounds.min.y - to.bounds.min.y - to.offset(terrain, departs).y;
    let flight = arc.time_down_to(rise.min(arc.rise));
    let to = to.shifted(to.offset(terrain, departs + f64::from(flight)));
    [from, to]
}
