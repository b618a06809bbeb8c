//! Help with a name that is not there.

/// Up to five of `names`, the most like `wanted` first.
pub(crate) fn nearest(wanted: &str, names: impl IntoIterator<Item: AsRef<str>>) -> Vec<String> {
    // Likeness takes time by the product of two lengths, so only beginnings are compared.
    let beginning = |name: &str| name[..name.floor_char_boundary(64)].to_lowercase();
    let wanted = beginning(wanted);
    let mut scored: Vec<_> = names
        .into_iter()
        .map(|name| {
            (
                strsim::jaro_winkler(&wanted, &beginning(name.as_ref())),
                name,
            )
        })
        .collect();
    scored.sort_by(|(a, first), (b, second)| {
        b.total_cmp(a).then(first.as_ref().cmp(second.as_ref()))
    });
    scored.dedup_by(|(_, first), (_, second)| first.as_ref() == second.as_ref());
    let best = scored.iter().take(5);
    best.map(|(_, name)| name.as_ref().to_owned()).collect()
}

/// The end of a message about a missing name.
pub(crate) fn hint(nearest: &[String]) -> String {
    let quoted: Vec<_> = nearest.iter().map(|name| format!("{name:?}")).collect();
    match quoted.as_slice() {
        [] => "there are none".to_owned(),
        [only] => format!("there is only {only}"),
        _ => format!("the nearest are {}", quoted.join(", ")),
    }
}
