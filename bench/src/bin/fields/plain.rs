//! The baselines: what a careful programmer would write, on padded arrays that are reused.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use wayfare::{Cell, Grid};

pub struct Plain {
    stride: usize,
    costs: Vec<u8>,
    steps: Vec<u32>,
    queue: Vec<u32>,
    distances: Vec<f32>,
    heap: BinaryHeap<Reverse<u64>>,
}

impl Plain {
    pub fn new(grid: &Grid) -> Self {
        let (width, height) = (grid.width() as i32, grid.height() as i32);
        let row = |y| (-1..=width).map(move |x| grid.cost((x, y)).get());
        let costs: Vec<u8> = (-1..=height).flat_map(row).collect();
        Self {
            stride: width as usize + 2,
            steps: vec![0; costs.len()],
            queue: vec![0; costs.len()],
            distances: vec![0.0; costs.len()],
            heap: BinaryHeap::new(),
            costs,
        }
    }

    fn index(&self, cell: Cell) -> usize {
        (cell.y as usize + 1) * self.stride + cell.x as usize + 1
    }

    /// Four-way breadth-first search. It returns the distance of `probe`.
    pub fn breadth_first(&mut self, goal: Cell, probe: Cell) -> f64 {
        let (goal, probe, stride) = (self.index(goal), self.index(probe), self.stride);
        let (costs, steps, queue) = (&self.costs[..], &mut self.steps[..], &mut self.queue[..]);
        steps.fill(u32::MAX);
        (steps[goal], queue[0]) = (0, goal as u32);
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            let at = queue[head] as usize;
            head += 1;
            let onward = steps[at] + 1;
            for next in [at - stride, at - 1, at + 1, at + stride] {
                if steps[next] == u32::MAX && costs[next] != 0 {
                    (steps[next], queue[tail]) = (onward, next as u32);
                    tail += 1;
                }
            }
        }
        steps[probe].into()
    }

    /// Dijkstra's algorithm with a binary heap, 8-way without cutting corners.
    pub fn dijkstra(&mut self, goal: Cell, probe: Cell) -> f64 {
        let (goal, probe, stride) = (self.index(goal), self.index(probe), self.stride);
        let (costs, distances, heap) = (&self.costs[..], &mut self.distances[..], &mut self.heap);
        distances.fill(f32::INFINITY);
        distances[goal] = 0.0;
        heap.push(Reverse(goal as u64));
        while let Some(Reverse(entry)) = heap.pop() {
            let (distance, at) = (f32::from_bits((entry >> 32) as u32), entry as u32 as usize);
            if distance > distances[at] {
                continue;
            }
            let mut relax = |next: usize, length: f32| {
                let open = costs[next] != 0;
                let onward = distance + length * f32::from(costs[at]);
                if open && onward < distances[next] {
                    distances[next] = onward;
                    heap.push(Reverse(u64::from(onward.to_bits()) << 32 | next as u64));
                }
                open
            };
            let [up, down, left, right] =
                [at - stride, at + stride, at - 1, at + 1].map(|next| relax(next, 1.0));
            for (next, allowed) in [
                (at - stride - 1, up && left),
                (at - stride + 1, up && right),
                (at + stride - 1, down && left),
                (at + stride + 1, down && right),
            ] {
                if allowed {
                    relax(next, std::f32::consts::SQRT_2);
                }
            }
        }
        distances[probe].into()
    }
}
