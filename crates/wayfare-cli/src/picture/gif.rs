//! Animations as GIF. Each frame holds only what changed, which keeps files small.

use anyhow::Result;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use tiny_skia::Pixmap;

use super::layout::Layout;
use super::{Animation, raster};
use crate::output::progress;

/// Longer animations skip frames, and so play faster.
const MAX_FRAMES: usize = 400;
/// Large drawings get fewer frames, so that the pixels of all of them stay under this.
const MAX_PIXELS: usize = 200_000_000;
/// Browsers slow down frames that are much shorter than this many seconds.
const SHORTEST_FRAME: f32 = 0.04;
/// Hundredths of a second for which the end is held before the loop begins again.
const FINAL_PAUSE: u16 = 150;
/// The encoder's trade of colour for time, from 1 to 30.
const QUANTISER_SPEED: i32 = 10;

pub fn encode(animation: Animation) -> Result<Vec<u8>> {
    let first = (animation.frame)(0);
    let layout = Layout::animated(&first);
    let mut shown = raster::paint(&first, &layout);
    let (width, height) = (layout.width.try_into()?, layout.height.try_into()?);
    let mut encoder = Encoder::new(Vec::new(), width, height, &[])?;
    encoder.set_repeat(Repeat::Infinite)?;

    let last = animation.frames - 1;
    let natural_stride = (SHORTEST_FRAME / animation.seconds_per_frame)
        .ceil()
        .max(1.0);
    let delay = (natural_stride * animation.seconds_per_frame * 100.0).round() as u16;
    let most_frames = MAX_FRAMES.min(MAX_PIXELS / shown.pixels().len());
    let stride = last.div_ceil(most_frames - 1).max(natural_stride as usize);

    // A frame waits here until the next change tells how long it lasts.
    let mut pending =
        Frame::from_rgba_speed(width, height, &mut shown.data().to_vec(), QUANTISER_SPEED);
    let steps = last.div_ceil(stride);
    for step in progress("Drawing", steps as u64).wrap_iter(1..=steps) {
        let next = raster::paint(
            &(animation.frame)(step.saturating_mul(stride).min(last)),
            &layout,
        );
        pending.delay = pending.delay.saturating_add(delay);
        if let Some(change) = difference(&shown, &next) {
            encoder.write_frame(&pending)?;
            (pending, shown) = (change, next);
        }
    }
    pending.delay = pending.delay.saturating_add(FINAL_PAUSE);
    encoder.write_frame(&pending)?;
    Ok(encoder.into_inner()?)
}

/// The smallest frame that turns one image into another, if they differ.
fn difference(before: &Pixmap, after: &Pixmap) -> Option<Frame<'static>> {
    let width = after.width() as usize;
    let (before, after) = (
        before.data().as_chunks::<4>().0,
        after.data().as_chunks::<4>().0,
    );
    let (left, top, right, bottom) = (0..after.len())
        .filter(|&index| before[index] != after[index])
        .map(|index| (index % width, index / width, index % width, index / width))
        .reduce(|all, one| (all.0.min(one.0), all.1, all.2.max(one.2), one.3))?;
    let mut pixels: Vec<u8> = (top..=bottom)
        .flat_map(|y| y * width + left..=y * width + right)
        .flat_map(|index| {
            if before[index] == after[index] {
                [0; 4]
            } else {
                after[index]
            }
        })
        .collect();
    let (across, down) = ((right - left + 1) as u16, (bottom - top + 1) as u16);
    Some(Frame {
        left: left as u16,
        top: top as u16,
        dispose: DisposalMethod::Keep,
        ..Frame::from_rgba_speed(across, down, &mut pixels, QUANTISER_SPEED)
    })
}
