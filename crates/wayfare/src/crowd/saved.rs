//! The saved form of a crowd: all that decides its future, and no routes.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Crowd;
use super::aim::Aim;
use super::floor::Floor;
use super::rescue::Scripts;
use super::roster::{Member, Roster};
use super::routes::Budget;
use super::trail::Trail;
use crate::saved::Version;
use crate::{Grid, Movement, Random};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Crowd", deny_unknown_fields)]
struct Saved<'a> {
    version: Version<1>,
    ticks: u64,
    random: Random,
    /// The size of the grid that it was last used with.
    size: (u32, u32),
    members: Cow<'a, [Option<Member>]>,
    generations: Cow<'a, [u32]>,
    vacant: Cow<'a, [u32]>,
    queue: Vec<u32>,
    scripts: Cow<'a, Scripts>,
    budget: Option<(Budget, Vec<Account>)>,
}

/// What a work budget has done for the agent in a slot.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Account {
    receipt: u64,
    trail: Trail,
}

impl Saved<'_> {
    fn restore(self) -> Result<Crowd, String> {
        let mut crowd = Crowd::new(0);
        (crowd.ticks, crowd.random) = (self.ticks, self.random);
        let slots = self.members.len();
        let (budget, accounts) = self.budget.unzip();
        crowd.budget = budget;
        let accounts = accounts.unwrap_or_else(|| vec![Account::default(); slots]);
        crowd.roster = Roster {
            members: self.members.into_owned(),
            generations: self.generations.into_owned(),
            trails: accounts.iter().map(|account| account.trail).collect(),
            vacant: self.vacant.into_owned(),
        };
        check_slots(&crowd.roster)?;
        for (member, account) in crowd.roster.members.iter_mut().zip(accounts) {
            member
                .iter_mut()
                .for_each(|member| member.receipt = account.receipt);
        }
        crowd.resolver.floor = lay_floor(&crowd.roster, self.size)?;

        crowd.queue.make_room(slots);
        for (rank, &index) in (0..).zip(&self.queue) {
            crowd.queue.join(index as usize, rank);
        }
        check_list("queue", &self.queue, slots, |index| {
            crowd.roster.members[index].is_some()
        })?;
        crowd.queue.close_up();
        crowd.scripts = self.scripts.into_owned();
        let is_filled = |index: &usize| {
            crowd
                .roster
                .members
                .get(*index)
                .is_some_and(Option::is_some)
        };
        if let Some(index) = crowd.scripts.slots().find(|index| !is_filled(index)) {
            return Err(format!("slot {index} does not belong in its scripts"));
        }

        let steered = crowd
            .roster
            .iter()
            .filter(|(_, member)| member.steered.is_some());
        crowd.steered = steered.map(|(index, _)| index as u32).collect();
        crowd.has_lost_routes = true;
        crowd.any_wary = crowd.roster.iter().any(|(_, member)| member.progress.wary);
        Ok(crowd)
    }
}

fn check_slots(roster: &Roster) -> Result<(), String> {
    let slots = roster.members.len();
    let empty = slots - roster.iter().count();
    if slots > Crowd::MAX_AGENTS {
        return Err(super::CrowdError::Full.to_string());
    }
    if [roster.generations.len(), roster.trails.len()] != [slots; 2] || roster.vacant.len() != empty
    {
        return Err("its lists of slots differ in length".into());
    }
    check_list("list of vacant slots", &roster.vacant, slots, |index| {
        roster.members[index].is_none()
    })
}

/// Checks that a list names only slots of the right kind, and each once.
fn check_list(
    name: &str,
    list: &[u32],
    slots: usize,
    belongs: impl Fn(usize) -> bool,
) -> Result<(), String> {
    let mut seen = vec![false; slots];
    for index in list.iter().map(|&index| index as usize) {
        if index >= slots || !belongs(index) || std::mem::replace(&mut seen[index], true) {
            return Err(format!("slot {index} does not belong in its {name}"));
        }
    }
    Ok(())
}

fn lay_floor(roster: &Roster, (width, height): (u32, u32)) -> Result<Floor, String> {
    if width.max(height) > Grid::MAX_SIDE || width as usize * height as usize > Grid::MAX_CELLS {
        return Err(format!("no grid is {width} x {height}"));
    }
    let mut floor = Floor::new(width, height);
    for (index, member) in roster.iter() {
        let id = roster.id(index);
        member
            .agent
            .check()
            .map_err(|error| format!("{id}: {error}"))?;
        if let Aim::Touch(body) | Aim::Away(body, _) = member.mind.aim {
            let movement = Movement {
                size: body.size,
                ..Movement::default()
            };
            movement
                .check()
                .map_err(|error| format!("the target of {id}: {error}"))?;
        }
        if (member.cell.x as u32).max(member.cell.y as u32) >= Grid::MAX_SIDE {
            return Err(format!("{id} is at {}, which is on no grid", member.cell));
        }
        if !member.pace.is_sound() {
            return Err(format!("{id} has an impossible pace"));
        }
        if let Some(other) = member.body().cells().find_map(|cell| floor.at(cell)) {
            return Err(format!("{id} overlaps {}", roster.id(other)));
        }
        floor.enter(member.body(), index);
    }
    Ok(floor)
}

impl Serialize for Crowd {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let roster = &self.roster;
        let account = |(index, member): (usize, &Option<Member>)| Account {
            receipt: member
                .as_ref()
                .map_or(0, |member| self.routes.receipt(member)),
            trail: roster.trail(index, &self.routes),
        };
        let accounts = || roster.members.iter().enumerate().map(account).collect();
        Saved {
            version: Version,
            ticks: self.ticks,
            random: self.random.clone(),
            size: self.resolver.floor.size(),
            members: Cow::Borrowed(&roster.members),
            generations: Cow::Borrowed(&roster.generations),
            vacant: Cow::Borrowed(&roster.vacant),
            queue: self.queue.iter().map(|index| index as u32).collect(),
            scripts: Cow::Borrowed(&self.scripts),
            budget: self.budget.map(|budget| (budget, accounts())),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Crowd {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let restored = Saved::deserialize(deserializer)?.restore();
        restored.map_err(|cause| {
            de::Error::custom(format_args!("this saved crowd is damaged: {cause}"))
        })
    }
}
