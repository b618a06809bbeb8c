//! What every subcommand shares: exit statuses, messages, pipes and picture files.

mod support;

use std::fs;
use std::process::Stdio;

use support::{Folder, command, wayfare};

const LEVEL: &str = "S..==..H.-\n./#\\^^.H.G\n##########\n";

#[test]
fn piped_output_shows_the_level_in_its_own_legend() {
    let folder = Folder::new();
    let run = wayfare(&["inspect", &folder.file("level.txt", LEVEL)]);
    assert_eq!(run.status, 0);
    assert!(run.stdout.starts_with(LEVEL), "{}", run.stdout);
}

#[test]
fn bad_input_names_the_file_the_place_and_the_cause() {
    let folder = Folder::new();
    wayfare(&["inspect", &folder.file("odd.txt", "###\n#?#")]).refused("odd.txt:2:2: '?'");
    wayfare(&["inspect", &folder.path("absent.txt")]).refused("absent.txt");
    wayfare(&["inspect", "level.txt", "--picture", "out.jpg"]).refused(".svg, .png or .gif");
}

#[test]
fn each_format_is_written_at_the_size_of_the_level() {
    let folder = Folder::new();
    let level = folder.file("level.txt", LEVEL);
    let draw = |name| {
        assert_eq!(
            wayfare(&["inspect", &level, "--picture", &folder.path(name)]).status,
            0
        );
        fs::read(folder.path(name)).unwrap()
    };
    let png = tiny_skia::Pixmap::decode_png(&draw("a.PNG")).unwrap();
    assert_eq!((png.width(), png.height()), (320, 96));
    let (sky, wall) = (png.pixel(48, 16).unwrap(), png.pixel(48, 80).unwrap());
    assert_eq!(sky.blue(), wayfare_scenes::palette::BACKGROUND.blue);
    assert_eq!(wall.blue(), wayfare_scenes::palette::WALL.blue);

    assert!(
        String::from_utf8(draw("a.svg"))
            .unwrap()
            .contains(r#"viewBox="0 0 320 96""#)
    );
    let gif = draw("a.gif");
    assert_eq!(gif::Decoder::new(gif.as_slice()).unwrap().width(), 160);
}

#[test]
fn a_huge_level_gives_a_picture_of_a_sane_size() {
    let folder = Folder::new();
    let level = folder.file("long.txt", format!("{}\n", "#.".repeat(15_000)).repeat(20));
    let run = wayfare(&["inspect", &level, "--picture", &folder.path("long.png")]);
    assert!(
        run.stdout.len() < 1000,
        "it does not fit, so it is not printed"
    );
    let png = tiny_skia::Pixmap::load_png(folder.path("long.png")).unwrap();
    assert_eq!((png.width(), png.height()), (2400, 2));
}

#[test]
fn an_unwritable_picture_is_refused_and_leaves_what_was_there() {
    let folder = Folder::new();
    let level = folder.file("level.txt", LEVEL);
    wayfare(&["inspect", &level, "--picture", &folder.path("no/such.svg")])
        .refused("there is no folder");

    let kept = folder.file("kept.svg", "precious");
    let mut permissions = fs::metadata(&kept).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&kept, permissions).unwrap();
    wayfare(&["inspect", &level, "--picture", &kept]).refused("kept.svg: it is read-only");
    assert_eq!(fs::read_to_string(kept).unwrap(), "precious");
    assert_eq!(
        fs::read_dir(folder.path("")).unwrap().count(),
        2,
        "no draft is left behind"
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = command(&["inspect", &folder.file("level.txt", LEVEL), "--json"]);
    let output = command
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
