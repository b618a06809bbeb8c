//! Events and statuses as numbers, in the order that `crowd.ts` lists their names.

use wayfare::crowd::{Event, Status, Stuck};

use super::agent::number;

/// Whether an event is one of the four, of which every agent gets one a tick.
pub fn is_step(event: &Event) -> bool {
    use Event::{Blocked, Bumped, Moved, Waited};
    matches!(
        event,
        Moved { .. } | Waited { .. } | Blocked { .. } | Bumped { .. }
    )
}

/// Appends an event's kind, its agent, and whatever else that kind has.
pub fn write(event: &Event, out: &mut Vec<f64>) {
    let mut write = |kind: u8, rest: &[f64]| {
        out.extend([kind.into(), number(event.agent())]);
        out.extend(rest);
    };
    match *event {
        Event::Moved {
            from, to, pushed, ..
        } => write(
            0,
            &[from.x, from.y, to.x, to.y, pushed.into()].map(f64::from),
        ),
        Event::Waited { .. } => write(1, &[]),
        Event::Blocked { .. } => write(2, &[]),
        Event::Bumped { other, .. } => write(3, &[number(other)]),
        Event::Arrived { .. } => write(4, &[]),
        Event::Settled { .. } => write(5, &[]),
        Event::Caught { target, .. } => write(6, &[number(target)]),
        Event::Spotted { target, .. } => write(7, &[number(target)]),
        Event::Lost { target, .. } => write(8, &[number(target)]),
        Event::Stuck { reason, .. } => write(9, &[stuck(reason).into()]),
        _ => {}
    }
}

pub fn status(status: Status) -> u8 {
    match status {
        Status::Planning => 1,
        Status::Moving => 2,
        Status::Arrived => 3,
        Status::Settled => 4,
        Status::Caught => 5,
        Status::Stuck(_) => 6,
        _ => 0,
    }
}

pub fn stuck(reason: Stuck) -> u8 {
    match reason {
        Stuck::GoalOffMap => 1,
        Stuck::GoalBlocked => 2,
        Stuck::Jammed => 3,
        Stuck::Looping => 4,
        Stuck::TargetGone => 5,
        _ => 0,
    }
}
