//! Finds the name that a misspelt one was meant to be.

/// "did you mean …?" for the candidate nearest to `name`, if one is near enough.
pub fn suggest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    nearest(name, &mut candidates.into_iter()).map(|found| format!("did you mean `{found}`?"))
}

/// Longer names are not compared, which bounds the quadratic cost.
const LONGEST: usize = 64;

fn nearest<'a>(name: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > LONGEST {
        return None;
    }
    let mut best = None;
    let mut allowed = name.len() / 3;
    let own = letters(name);
    for candidate in candidates {
        if candidate == name || candidate.len().abs_diff(name.len()) > allowed {
            continue;
        }
        // An edit takes away at most one letter and brings at most one, which rules out nearly all.
        let other = letters(candidate);
        if (own & !other).count_ones().max((other & !own).count_ones()) as usize > allowed {
            continue;
        }
        let distance = edit_distance(name.as_bytes(), candidate.as_bytes());
        if distance == 0 {
            return Some(candidate);
        } else if distance <= allowed {
            (best, allowed) = (Some(candidate), distance - 1);
        }
    }
    best
}

/// A bit for each letter in a name. Other bytes share their bits.
fn letters(name: &str) -> u32 {
    let (mut set, mut rest) = (0, name.as_bytes());
    while let [byte, after @ ..] = rest {
        (set, rest) = (set | 1 << (*byte % 32), after);
    }
    set
}

/// Insertions, deletions, replacements and swaps of neighbours. Case is ignored.
fn edit_distance(from: &[u8], to: &[u8]) -> usize {
    let mut rows = [[0; LONGEST + 1]; 3];
    for j in 0..=to.len() {
        for i in 0..=from.len() {
            let same = |i: usize, j: usize| from[i - 1].eq_ignore_ascii_case(&to[j - 1]);
            let (row, above, two_above) = (j % 3, (j + 2) % 3, (j + 1) % 3);
            let mut distance = i + j;
            if i > 0 && j > 0 {
                let replace = rows[above][i - 1] + usize::from(!same(i, j));
                distance = replace.min(rows[above][i] + 1).min(rows[row][i - 1] + 1);
            }
            if i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j) {
                distance = distance.min(rows[two_above][i - 2] + 1);
            }
            rows[row][i] = distance;
        }
    }
    rows[to.len() % 3][from.len()]
}
