//! Puts the children of one parent in order, given their order on each side.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Sides;
use super::outline::Id;

/// Each list has the children that its text has under this parent, of those that end up there.
///
/// What only one side has stays after what it followed there. Where both put something after the
/// same piece, ours goes first, unless `goes_first` says that theirs has to.
pub(super) fn merged(
    [base, ours, theirs]: Sides<&[Id]>,
    goes_first: impl Fn(Id, Id) -> bool,
) -> Vec<Id> {
    let set = |ids: &[Id]| ids.iter().copied().collect::<FxHashSet<Id>>();
    let (in_ours, in_theirs) = (set(ours), set(theirs));
    let is_shared = |id: &Id| in_ours.contains(id) && in_theirs.contains(id);
    let in_base = set(base);
    let order_of_old = |ids: &[Id]| -> Vec<Id> {
        ids.iter()
            .copied()
            .filter(|id| is_shared(id) && in_base.contains(id))
            .collect()
    };
    let only_they_reordered =
        order_of_old(ours) == order_of_old(base) && order_of_old(theirs) != order_of_old(base);
    let leading = if only_they_reordered { theirs } else { ours };

    let (mut our_runs, mut their_runs) = (runs(ours, is_shared), runs(theirs, is_shared));
    let mut merged = Vec::new();
    let anchors = leading.iter().copied().filter(is_shared).map(Some);
    for anchor in std::iter::once(None).chain(anchors) {
        merged.extend(anchor);
        let mut theirs = their_runs
            .remove(&anchor)
            .unwrap_or_default()
            .into_iter()
            .peekable();
        for own in our_runs.remove(&anchor).unwrap_or_default() {
            while let Some(other) = theirs.next_if(|&other| goes_first(other, own)) {
                merged.push(other);
            }
            merged.push(own);
        }
        merged.extend(theirs);
    }
    merged
}

/// What only this side has, by the shared piece that it follows.
fn runs(ids: &[Id], is_shared: impl Fn(&Id) -> bool) -> FxHashMap<Option<Id>, Vec<Id>> {
    let mut runs: FxHashMap<Option<Id>, Vec<Id>> = FxHashMap::default();
    let mut anchor = None;
    for &id in ids {
        if is_shared(&id) {
            anchor = Some(id);
        } else {
            runs.entry(anchor).or_default().push(id);
        }
    }
    runs
}
