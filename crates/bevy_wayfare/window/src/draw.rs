//! Debug drawing with gizmos, of nothing but what the plugin makes public.

use bevy::color::palettes::tailwind::*;
use bevy::prelude::*;
use bevy_wayfare::prelude::*;
use bevy_wayfare::wayfare::Point;
use bevy_wayfare::wayfare::platformer::{Controller, Material};

use crate::{Flag, Lure};

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(SLATE_950.into()))
        .add_systems(Update, (crowd, graphs, characters, targets).chain());
}

fn crowd(
    mut gizmos: Gizmos,
    space: Res<LevelSpace>,
    grid: Res<GridLevel>,
    agents: Query<(&Transform, &GridState)>,
) {
    let size = space.cell_size();
    let extent = UVec2::new(grid.width(), grid.height()).as_vec2() * size;
    let middle = space.top_left + Vec2::new(extent.x, -extent.y) / 2.0;
    gizmos.rect_2d(middle, extent, SLATE_400);
    for wall in grid.cells().filter(|&cell| !grid.is_open(cell)) {
        gizmos.rect_2d(space.centre_of(wall), Vec2::splat(size), SLATE_400);
    }
    for (transform, state) in &agents {
        let colour = match state.status() {
            Some(GridStatus::Moving) => SKY_400,
            Some(GridStatus::Stuck(_)) | None => RED_500,
            Some(_) => GREEN_400,
        };
        gizmos.circle_2d(transform.translation.xy(), 0.35 * size, colour);
    }
}

fn line(gizmos: &mut Gizmos, space: &LevelSpace, points: &[Point], colour: Srgba) {
    gizmos.linestrip_2d(points.iter().map(|&point| space.to_world(point)), colour);
}

fn graphs(mut gizmos: Gizmos, space: Res<LevelSpace>, levels: Query<&PlatformerLevel>) {
    for level in &levels {
        for link in level.links().iter().filter(|link| link.is_dependable()) {
            line(&mut gizmos, &space, link.path(), SLATE_800);
        }
        level.terrain().pieces(level.terrain().bounds(), |piece| {
            let colour = match piece.material {
                Material::Solid => SLATE_400,
                Material::Hazard => RED_500,
                _ => YELLOW_700,
            };
            gizmos.lineloop_2d(piece.corners().map(|point| space.to_world(point)), colour);
        });
        for (_, platform) in level.platforms() {
            line(&mut gizmos, &space, platform.points(), GREEN_400);
        }
    }
}

fn characters(
    mut gizmos: Gizmos,
    space: Res<LevelSpace>,
    levels: Query<&PlatformerLevel>,
    agents: Query<(&Transform, &PlatformerAgent)>,
) -> Result {
    for (transform, agent) in &agents {
        let level = levels.get(agent.level)?;
        for link in agent.pilot.links().filter_map(|id| level.link(id)) {
            line(&mut gizmos, &space, link.path(), AMBER_400);
        }
        let body = level.controller().body();
        let size = Vec2::new(body.width, body.height) * space.scale;
        gizmos.rect_2d(
            transform.translation.xy() + Vec2::Y * size / 2.0,
            size,
            SKY_400,
        );
    }
    Ok(())
}

fn targets(mut gizmos: Gizmos, targets: Query<&Transform, Or<(With<Lure>, With<Flag>)>>) {
    for transform in &targets {
        gizmos.cross_2d(transform.translation.xy(), 6.0, FUCHSIA_400);
    }
}
