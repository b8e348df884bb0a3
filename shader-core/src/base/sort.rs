//! Sorts by a numeric key. Each use of the standard sort on a new type is costly to compile, so
//! this sorts one kind of number for all of them.

/// A stable sort, by the first part of the key and then the second.
pub fn sort_by_key<T>(items: &mut Vec<T>, key: &dyn Fn(&T) -> (u32, u64)) {
    if items.len() < 2 {
        return;
    }
    let (mut order, mut slots) = (Vec::with_capacity(items.len()), Vec::with_capacity(items.len()));
    while let Some(item) = items.pop() {
        let (major, minor) = key(&item);
        order.push((major as u128) << 96 | (minor as u128) << 32 | items.len() as u128);
        slots.push(Some(item));
    }
    order.sort_unstable();
    for &packed in &order {
        let slot = slots.len() - 1 - packed as u32 as usize;
        items.push(slots[slot].take().expect("each position comes once"));
    }
}

#[test]
fn equal_keys_keep_their_order() {
    let mut items = vec![(2, 0, 'a'), (1, 9, 'b'), (2, 0, 'c'), (1, 3, 'd')];
    sort_by_key(&mut items, &|item| (item.0, item.1));
    assert_eq!(items.iter().map(|item| item.2).collect::<String>(), "dbac");
}
