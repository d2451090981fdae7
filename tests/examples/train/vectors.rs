//! Arithmetic on short arrays. The order of every sum is fixed, so the results are the same with any
//! vector instructions.

/// Adds `factor` times each term to its total.
#[inline(always)]
pub fn add<const COUNT: usize>(totals: &mut [f32; COUNT], terms: &[f32; COUNT], factor: f32) {
    for (total, term) in totals.iter_mut().zip(terms) {
        *total += factor * term;
    }
}

/// Applies `operation` to each pair of elements.
#[inline(always)]
pub fn zip_with<const COUNT: usize>(
    left: &[f32; COUNT],
    right: &[f32; COUNT],
    operation: impl Fn(f32, f32) -> f32,
) -> [f32; COUNT] {
    let mut results = *left;
    for (result, &right) in results.iter_mut().zip(right) {
        *result = operation(*result, right);
    }
    results
}

/// For a multiple of 16 elements. It keeps 16 partial sums, since the compiler may not reorder a
/// floating-point sum by itself.
#[inline(always)]
pub fn dot<const COUNT: usize>(left: &[f32; COUNT], right: &[f32; COUNT]) -> f32 {
    let mut partial = [0.0; 16];
    for (left, right) in left.as_chunks().0.iter().zip(right.as_chunks().0) {
        add(&mut partial, &zip_with(left, right, |left, right| left * right), 1.0);
    }
    let mut quarter = [0.0; 4];
    for part in partial.as_chunks().0 {
        add(&mut quarter, part, 1.0);
    }
    (quarter[0] + quarter[2]) + (quarter[1] + quarter[3])
}

/// Unlike `clamp`, which has to mind NaN, this compiles to two instructions.
#[inline(always)]
pub fn limited(number: f32, low: f32, high: f32) -> f32 {
    let number = if number < high { number } else { high };
    if number > low { number } else { low }
}

pub fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}
