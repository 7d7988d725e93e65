//! The names that file managers, editors and people give to copies.

/// "Copy" as Windows, macOS and Linux desktops put it, in lower case.
#[rustfmt::skip]
const COPY_WORDS: [&str; 24] = [
    "copy", "kopie", "copie", "copia", "cópia", "còpia", "kopia", "kopi", "kopio", "kopija", "kópia", "kopya", "másolat",
    "másolata", "копия", "копія", "копие", "αντιγραφή", "副本", "複製", "コピー", "복사본", "another copy", "backup",
];
/// What older versions of Windows put before a name.
const COPY_PREFIXES: [&str; 9] = [
    "copy of ",
    "kopie von ",
    "kopie van ",
    "copie de ",
    "copia de ",
    "copia di ",
    "cópia de ",
    "kopia av ",
    "копия ",
];
/// Extensions that are put after a name, or before its own extension.
const BACKUP_EXTENSIONS: [&str; 8] = ["bak", "backup", "old", "orig", "save", "swo", "swp", "tmp"];

/// The name that this one is a copy's name for, with one mark of a copy taken off. Both are in
/// lower case.
pub(super) fn original_of(name: &str, is_folder: bool) -> Option<String> {
    if let Some(original) = without_outer_mark(name) {
        return Some(original.to_owned());
    }
    match name.rsplit_once('.').filter(|_| !is_folder) {
        Some((stem, extension)) => Some(format!("{}.{extension}", without_suffix(stem)?)),
        None => without_suffix(name).map(str::to_owned),
    }
}

/// `~$NAME`, `#NAME#`, `NAME~`, `NAME.bak` and `Copy of NAME`.
fn without_outer_mark(name: &str) -> Option<&str> {
    name.strip_prefix("~$")
        .or_else(|| name.strip_prefix('#')?.strip_suffix('#'))
        .or_else(|| name.strip_suffix('~'))
        .or_else(|| without_backup_extension(name))
        .or_else(|| {
            COPY_PREFIXES
                .iter()
                .find_map(|prefix| name.strip_prefix(prefix))
        })
        .or_else(|| Some(name.strip_prefix("copy (")?.split_once(") of ")?.1))
}

fn without_backup_extension(name: &str) -> Option<&str> {
    let (original, extension) = name.rsplit_once('.')?;
    BACKUP_EXTENSIONS.contains(&extension).then_some(original)
}

/// `STEM (1)`, `STEM (copy)`, `STEM - Copy`, `STEM copy 2`, `STEM.bak`, and the conflicts of shared
/// folders.
fn without_suffix(stem: &str) -> Option<&str> {
    if let Some((original, note)) = stem
        .strip_suffix(')')
        .and_then(|open| open.rsplit_once('('))
    {
        let word = without_number(note);
        let is_mark =
            word.is_empty() || COPY_WORDS.contains(&word) || note.contains("conflicted copy");
        return is_mark.then(|| original.trim_end());
    }
    let unnumbered = without_number(stem);
    let before_word = COPY_WORDS
        .iter()
        .find_map(|word| unnumbered.strip_suffix(word)?.strip_suffix(' '));
    before_word
        .map(|original| original.trim_end_matches([' ', '-', '–', '—']))
        .or_else(|| without_backup_extension(stem))
        .or_else(|| Some(stem.split_once(".sync-conflict-")?.0))
}

fn without_number(text: &str) -> &str {
    text.trim_end_matches(|last: char| last.is_ascii_digit())
        .trim_end()
}
