//! The one sort behind both of the composer's orders.

/// Orders the nodes as they are numbered, except that each is preceded by what it `needs`, pulled
/// forward no further than it must be. On a cycle, gives a chain of needs that ends where it began.
pub fn sort(needs: &[Vec<usize>]) -> Result<Vec<usize>, Vec<usize>> {
    let mut order = Vec::with_capacity(needs.len());
    let mut entered = vec![false; needs.len()];
    let mut placed = vec![false; needs.len()];
    let mut path = Vec::new();
    for root in 0..needs.len() {
        path.extend((!placed[root]).then_some(root));
        while let Some(&node) = path.last() {
            entered[node] = true;
            match needs[node].iter().copied().filter(|need| !placed[*need]).min() {
                Some(need) if entered[need] => {
                    return Err(path.into_iter().skip_while(|node| *node != need).chain([need]).collect());
                }
                Some(need) => path.push(need),
                None => {
                    placed[node] = true;
                    order.extend(path.pop());
                }
            }
        }
    }
    Ok(order)
}
