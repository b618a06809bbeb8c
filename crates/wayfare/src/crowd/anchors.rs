use super::aim::fingerprint;
use super::body::Body;
use super::roster::Roster;
use crate::Cell;
use crate::grid::BitRows;

/// The cells of agents that neither move nor can be moved. To a wary agent's route they are walls.
#[derive(Clone, Debug, Default)]
pub(super) struct Anchors {
    bodies: Vec<Body>,
    /// The size of the map, and a bit for each of its cells.
    covered: Option<((u32, u32), BitRows)>,
    fingerprint: u64,
}

impl Anchors {
    pub(super) fn update(&mut self, roster: &Roster, size: (u32, u32)) {
        if self
            .covered
            .as_ref()
            .is_none_or(|covered| covered.0 != size)
        {
            self.covered = Some((size, BitRows::zeroed(size.0 as usize, size.1 as usize)));
        }
        self.mark(false);
        let anchored = roster.iter().filter(|(_, member)| member.is_anchored());
        self.bodies.clear();
        self.bodies
            .extend(anchored.map(|(_, member)| member.body()));
        self.mark(true);
        let fold = |seed, body: &Body| fingerprint(seed ^ u64::from(body.size), body.cell);
        self.fingerprint = self.bodies.iter().fold(1, fold);
    }

    fn mark(&mut self, value: bool) {
        let Some(((width, height), bits)) = &mut self.covered else {
            return;
        };
        let cells = self.bodies.iter().flat_map(|body| body.cells());
        for cell in cells.filter(|cell| (cell.x as u32) < *width && (cell.y as u32) < *height) {
            bits.set(cell, value);
        }
    }

    /// Whether a cell on the map is under an anchored agent.
    #[inline]
    pub(super) fn cover(&self, cell: Cell) -> bool {
        (self.covered.as_ref()).is_some_and(|(_, bits)| bits.get(bits.position(cell)))
    }

    #[inline]
    pub(super) fn fingerprint(&self) -> u64 {
        self.fingerprint
    }
}
