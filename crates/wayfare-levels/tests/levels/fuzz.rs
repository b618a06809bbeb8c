//! Seeded damage to our own samples. Any outcome will do but a panic, a hang or a glut of memory.
//! `WAYFARE_FUZZ=1000000` runs that many cases in place of the usual few thousand.

use wayfare::Random;
use wayfare::fit::Fit;
use wayfare_levels::{
    Document, Error, Files, Rules, Scenario, character_from_toml, character_to_toml, decode,
    recording_from_csv,
};

use crate::support::*;

const AWKWARD: &str = "0 -1 1 2 0.5 -0.0 255 32000 65536 2147483647 -2147483648 4294967295 \
    3221225474 1e7 -1e7 1e38 1e-38 1e999 99999999999999999999 NaN nan inf null true é \u{feff} \
    \" ' < > / .. [ ] { } [] {} \"\" &amp; &#0; <![CDATA[ <!-- <group> </layer> <point/>";

fn pick<'a, T>(random: &mut Random, items: &'a [T]) -> &'a T {
    random.pick(items).unwrap()
}

fn damage(random: &mut Random, bytes: &mut Vec<u8>) {
    let words: Vec<_> = AWKWARD.split(' ').collect();
    let mut place = || random.below(bytes.len() + 1);
    let (start, other) = (place(), place());
    let end = (start + random.below(60)).min(bytes.len());
    let next = |from: usize, test: fn(&u8) -> bool| {
        bytes[from..]
            .iter()
            .position(test)
            .map_or(bytes.len(), |at| from + at)
    };
    let line = |from| {
        let start = next(from, |&byte| byte == b'\n');
        start..next((start + 1).min(bytes.len()), |&byte| byte == b'\n')
    };
    let (range, with) = match random.below(10) {
        0 => (start..end, Vec::new()),
        1 => (other..other, bytes[start..end].to_vec()),
        2 => (start..end.min(start + 1), vec![random.below(256) as u8]),
        3 => (start..start, pick(random, &words).as_bytes().to_vec()),
        4 => (line(start), Vec::new()),
        5 => (
            line(other).start..line(other).start,
            bytes[line(start)].to_vec(),
        ),
        // Most damage leaves the syntax whole and changes a number, so that it gets further in.
        _ => {
            let digits = next(start, u8::is_ascii_digit);
            let word = pick(random, &words[..22]);
            (
                digits..next(digits, |byte| !byte.is_ascii_digit()),
                word.as_bytes().to_vec(),
            )
        }
    };
    bytes.splice(range, with);
}

/// Does all that a caller can with a level file, and gives the number of levels made.
fn exercise(name: &str, files: &Files, rules: &str) -> Result<usize, Error> {
    let (document, rules) = (
        Document::from_memory(name, files)?,
        Rules::from_toml(rules)?,
    );
    assert!(Rules::from_toml(&rules.to_toml()).is_ok());
    let inventory = document.inventory();
    assert_eq!(
        Rules::from_toml(&inventory.proposal_toml()),
        Ok(inventory.proposal())
    );
    document.unmatched(&rules);

    let names = std::iter::once(None).chain(document.level_names().into_iter().map(Some));
    let levels = names.flat_map(|name| document.level(name, Some(&rules)));
    let small = levels.filter(|level| level.width() * level.height() < 100_000);
    let checked = small.inspect(|level| {
        assert_eq!(level.rows().len(), level.grid().height() as usize);
        assert!(
            level
                .markers()
                .values()
                .flatten()
                .all(|&cell| level.contains(cell))
        );
        assert!(
            level
                .shapes()
                .iter()
                .flat_map(|shape| &shape.points)
                .all(|point| point.is_finite())
        );
        drop(level.terrain());
    });
    Ok(checked.count())
}

#[test]
fn damaged_files_are_read_or_refused() {
    let ids: Vec<u8> = (0..64u32).flat_map(|id| (id % 5).to_le_bytes()).collect();
    let chunked = ["zlib", "gzip", "zstd", ""].map(|compression| {
        let chunk = format!("<chunk x='-8' y='0' width='8' height='8'>\n{}\n</chunk>", packed(&ids, compression));
        format!("<layer name='Ground' width='8' height='8'>\n<data encoding='base64' compression='{compression}'>\n{chunk}\n</data></layer>\n")
    });
    let text_rules = "tile_size = 12\nkeep_legend = true\n[[rule]]\nchars = 'M'\nis = 'moving-platform'\n\
        speed = 20\ntrack = { x = 8, y = 4 }\n[[rule]]\nchars = 'a'\nis = 'slope'\nleft = 3\nright = 9\n";
    let frame = |at: u8| {
        format!(
            "{},{},{}.5,right jump\n",
            f32::from(at) / 50.0,
            2 * at,
            at % 7
        )
    };
    let recording = "time,x,y,buttons\n".to_owned() + &String::from_iter((0..32).map(frame));
    let mut all = samples();
    all.extend([
        (
            "infinite.tmx".into(),
            map(8, 8, &chunked.concat()).replace("<map", "<map infinite='1'"),
        ),
        ("a.txt".into(), "S.MM.3\n#a/\\=G\n#H-^9#\n".into()),
        (
            "a.map".into(),
            "type octile\nheight 2\nwidth 3\nmap\n.@.\nT..\n".into(),
        ),
        ("a.toml".into(), text_rules.into()),
        (
            "a.scen".into(),
            "version 1\n0 a.map 3 2 0 0 2 1 2.41\n".into(),
        ),
        ("a.csv".into(), recording),
        (
            "ninja.toml".into(),
            character_to_toml(&wayfare_levels::load_character("ninja").unwrap()),
        ),
    ]);
    // A level, its rules, and the other files that may be damaged.
    let cases: [&[&str]; 6] = [
        &[
            "keep.tmx",
            "keep.toml",
            "keep.tmx",
            "parts/stone.tsx",
            "parts/spring.tx",
        ],
        &[
            "keep.tmj",
            "keep.toml",
            "keep.tmj",
            "parts/stone.tsj",
            "parts/spring.tj",
        ],
        &["infinite.tmx", "keep.toml", "infinite.tmx"],
        &["mine.ldtk", "mine.toml", "mine/Shaft.ldtkl"],
        &["a.txt", "a.toml", "ninja.toml"],
        &["a.map", "a.toml", "a.scen", "a.csv"],
    ];
    let text_of = |name: &str| {
        all.iter()
            .find(|(other, _)| other == name)
            .unwrap()
            .1
            .clone()
    };

    let count = std::env::var("WAYFARE_FUZZ").map_or(6_000, |count| count.parse().unwrap());
    let mut survivors = 0;
    for seed in 0..count {
        let mut random = Random::new(seed);
        let case = *pick(&mut random, &cases);
        let victim = *pick(&mut random, case);
        let mut bytes = text_of(victim).into_bytes();
        for _ in 0..=random.below(3) {
            damage(&mut random, &mut bytes);
        }
        let text = decode(&bytes);
        let rules = if victim == case[1] {
            text.clone()
        } else {
            text_of(case[1])
        };
        let mut files: Files = case.iter().map(|&name| (name, text_of(name))).collect();
        files.insert(victim, bytes);

        let mut outcome = Ok(Ok(0));
        let memory = allocation_counter::measure(|| {
            outcome = std::panic::catch_unwind(|| {
                drop((Scenario::from_text(&text), character_from_toml(&text)));
                drop(recording_from_csv(&text).map(|samples| Fit::new(&samples)));
                exercise(case[0], &files, &rules)
            });
        });
        assert!(
            outcome.is_ok() && memory.bytes_max < 512 << 20,
            "seed {seed}, {victim}:\n{text}"
        );
        survivors += u64::from(matches!(outcome, Ok(Ok(1..))));
    }
    assert!(
        survivors > count / 5,
        "only {survivors} got as far as a level"
    );
}
