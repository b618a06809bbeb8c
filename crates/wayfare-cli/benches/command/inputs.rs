//! The files that the command is given. Each is written as a stream, since a child's peak memory
//! would otherwise begin at this process's.

use std::fs::File;
use std::io::{BufWriter, Result, Write};
use std::path::Path;

use base64::prelude::BASE64_STANDARD;
use base64::write::EncoderWriter;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use wayfare::Random;
use wayfare::platformer::{Actor, Buttons, Character, Terrain};

/// Writes the file that a name such as `rooms-512.txt` describes: a kind, and a size or count.
pub fn write(name: &str, path: &Path) -> Result<()> {
    let (stem, _) = name.split_once('.').expect("a file's name");
    let (kind, size) = stem.rsplit_once('-').unwrap_or((stem, "0"));
    let size: usize = size.parse().expect("a number");
    let mut random = Random::new(1);
    let out = &mut BufWriter::new(File::create(path)?);
    match kind {
        "rooms" => from_above(out, size, |x, y| {
            let is_wall =
                |along: usize, across: usize| across % 24 == 11 && !(1..4).contains(&(along % 12));
            b".#"[usize::from(is_wall(x, y) || is_wall(y, x))]
        }),
        "noise" => from_above(out, size, |_, _| b"....#"[random.below(5)]),
        "costs" => from_above(out, size, |_, _| b".2345"[random.below(5)]),
        "ledges" => ledges(out, size, &mut random),
        "recording" => recording(out, size, &mut random),
        "layers" => tiled(out, 8192, |out| {
            let mut one = Vec::new();
            layer(&mut one, 8192, 8192 * 8192)?;
            (0..size).try_for_each(|_| out.write_all(&one))
        }),
        "bomb" => tiled(out, 2, |out| layer(out, 2, 1 << 28)),
        "nested" => tiled(out, 1, |out| repeat(out, "<group>", size)),
        "objects" => tiled(out, 1000, |out| {
            write!(out, "<objectgroup name='L'>")?;
            for (x, y) in (0..size).map(|index| (index % 999 * 16, index / 999 * 16)) {
                write!(
                    out,
                    "<object name='{x}-{y}' x='{x}' y='{y}' width='9' height='9'/>"
                )?;
            }
            write!(out, "</objectgroup>")
        }),
        "coats" => tiled(out, 8192, |out| {
            write!(out, "<objectgroup name='L'>")?;
            repeat(
                out,
                "<object x='1' y='1' width='131000' height='131000'/>",
                size,
            )?;
            write!(out, "</objectgroup>")
        }),
        "gigabytes" => out.get_ref().set_len((size as u64) << 30),
        "solid" => write!(out, "[[rule]]\nlayer = 'L'\nis = 'solid'"),
        "rate" => write!(out, "{CHARACTER}width = 12\ntick_rate = {size}"),
        "width" => write!(out, "{CHARACTER}width = {size}"),
        _ => unreachable!("no such kind of file: {kind}"),
    }?;
    out.flush()
}

const CHARACTER: &str = "height = 14\nrun_speed = 130\ngravity = 1100\njump_speed = 400\n";

fn repeat(out: &mut impl Write, text: &str, times: usize) -> Result<()> {
    (0..times).try_for_each(|_| out.write_all(text.as_bytes()))
}

/// A square level, with `S` and `G` in clearings at opposite corners.
fn from_above(
    out: &mut impl Write,
    side: usize,
    mut cell: impl FnMut(usize, usize) -> u8,
) -> Result<()> {
    for y in 0..side {
        let row = (0..side).map(|x| match (x + y, 2 * (side - 1) - x - y) {
            (0, _) => b'S',
            (_, 0) => b'G',
            (..4, _) | (_, ..4) => b'.',
            _ => cell(x, y),
        });
        out.write_all(&Vec::from_iter(row.chain([b'\n'])))?;
    }
    Ok(())
}

/// A side view 15 tiles high, with a pit in every 16 columns and ledges above.
fn ledges(out: &mut impl Write, width: usize, random: &mut Random) -> Result<()> {
    let mut rows = vec![vec![b'.'; width]; 15];
    rows[14].fill(b'#');
    for left in (0..width - 15).step_by(16) {
        rows[14][left + 7..left + 9].fill(b'.');
        for y in [11, 8] {
            let x = left + 2 + random.below(8);
            rows[y][x..x + 2 + random.below(3)].fill(b"#="[random.below(2)]);
        }
    }
    (rows[13][0], rows[13][width - 1]) = (b'S', b'G');
    out.write_all(&rows.join(&b'\n'))
}

/// The default character under random buttons, on a bare floor.
fn recording(out: &mut impl Write, frames: usize, random: &mut Random) -> Result<()> {
    let terrain = Terrain::from_rows(&["", &"#".repeat(4000)]).expect("a floor");
    let (character, mut held) = (Character::default(), Buttons::NONE);
    let mut actor = Actor::new(&character, &terrain, (32_000.0, 16.0));
    writeln!(out, "time,x,y,buttons")?;
    for _ in 0..frames {
        if random.chance(0.05) {
            held = Buttons::toward(random.below(3) as f32 - 1.0)
                | Buttons::JUMP.when(random.chance(0.5));
        }
        let (seen, names) = (actor.observed(), Vec::from_iter(held.names()).join(" "));
        let feet = seen.position;
        writeln!(out, "{:.5},{:.2},{:.2},{names}", seen.time, feet.x, feet.y)?;
        actor.step(&character, &terrain, held);
    }
    Ok(())
}

fn tiled<W: Write>(
    out: &mut W,
    side: usize,
    content: impl FnOnce(&mut W) -> Result<()>,
) -> Result<()> {
    write!(
        out,
        "<map width='{side}' height='{side}' tilewidth='16' tileheight='16'>"
    )?;
    content(out)?;
    write!(out, "</map>")
}

/// A layer that claims one size, and whose data inflates to so many empty tiles.
fn layer(out: &mut impl Write, side: usize, tiles: usize) -> Result<()> {
    write!(out, "<layer name='L' width='{side}' height='{side}'>")?;
    write!(out, "<data encoding='base64' compression='zlib'>")?;
    let text = EncoderWriter::new(out, &BASE64_STANDARD);
    let mut data = ZlibEncoder::new(text, Compression::default());
    (0..tiles / 1024).try_for_each(|_| data.write_all(&[0; 4096]))?;
    write!(data.finish()?.finish()?, "</data></layer>")
}
