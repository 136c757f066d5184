//! Stand-ins for the parts of `std` that would weigh most in a reader's download.

use std::cmp::Ordering;

/// A stable sort. `std` compiles 2 KB again for each type and closure; all calls of this share one.
pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let keys: Vec<K> = items.iter().map(key).collect();
    for (to, from) in (0..).zip(swaps(keys.len(), &|one, other| keys[one].cmp(&keys[other]))) {
        items.swap(to, from);
    }
}

/// For each place in turn, the one to swap it with.
#[inline(never)]
fn swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..length).collect();
    merge_sort(&mut order, compare);
    for place in 0..length {
        // What an earlier swap moved away is where that swap sent it.
        while order[place] < place {
            order[place] = order[order[place]];
        }
    }
    order
}

fn merge_sort(order: &mut [usize], compare: &dyn Fn(usize, usize) -> Ordering) {
    let mut next = order.len() / 2;
    if next == 0 {
        return;
    }
    merge_sort(&mut order[..next], compare);
    merge_sort(&mut order[next..], compare);
    let (first_half, mut to) = (order[..next].to_vec(), 0);
    for item in first_half {
        while next < order.len() && compare(order[next], item).is_lt() {
            order[to] = order[next];
            (to, next) = (to + 1, next + 1);
        }
        order[to] = item;
        to += 1;
    }
}

/// A browser has the tables for this already.
pub fn lower_case(letter: char) -> String {
    #[cfg(target_arch = "wasm32")]
    return js_sys::JsString::from(letter).to_lower_case().into();
    #[cfg(not(target_arch = "wasm32"))]
    letter.to_lowercase().to_string()
}

/// With as many digits as it takes. A browser has the code for this already.
pub fn write_exactly(number: f64) -> String {
    #[cfg(target_arch = "wasm32")]
    return js_sys::JsString::from("").concat(&number.into()).into();
    #[cfg(not(target_arch = "wasm32"))]
    number.to_string()
}

/// Reads fewer than 39 digits with at most one point, where `str::parse` has a table of 10 KB. It
/// is exact to 15 digits, and beyond them within two units of the last place.
pub fn read_decimal(text: &str) -> Option<f64> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let fraction = fraction.trim_end_matches('0');
    let mut digits = whole.chars().chain(fraction.chars());
    let number = digits.try_fold(0u128, |sum, digit| {
        sum.checked_mul(10)?.checked_add(digit.to_digit(10)?.into())
    })?;
    let scale = 10u128.checked_pow(fraction.len() as u32)?;
    (!matches!(text, "" | ".")).then(|| number as f64 / scale as f64)
}

/// Writes `number` rounded to at most `places` (up to 15), with no zeros at the end of its fraction.
pub fn write_decimal(number: f64, places: usize) -> String {
    if number.is_nan() {
        return "NaN".into();
    }
    let size = number.abs();
    let sign = if number < 0.0 { "-" } else { "" };
    if size.is_infinite() {
        return format!("{sign}inf");
    }
    if size >= u128::MAX as f64 {
        return format!("{}0", write_decimal(number / 10.0, 0));
    }
    let scale = 10u64.pow(places as u32);
    let fraction = (size.fract() * scale as f64).round_ties_even() as u64;
    let whole = size as u128 + u128::from(fraction / scale);
    if whole == 0 && fraction == 0 {
        return "0".into();
    }
    let text = format!("{sign}{whole}.{:0places$}", fraction % scale);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn they_agree_with_std() {
        let mut random = Random::new(1);
        for length in 0..300 {
            let mut ours: Vec<_> = (0..length).map(|at| (random.byte() / 8, at)).collect();
            let mut theirs = ours.clone();
            sort_by_key(&mut ours, |it| it.0);
            theirs.sort_by_key(|it| it.0);
            assert_eq!(ours, theirs);

            let bits = i32::from_le_bytes([(); 4].map(|()| random.byte()));
            let number = f64::from(bits) / f64::from(1 << (length % 25));
            let places = 3 + length % 7;
            let text = format!("{number:.places$}");
            let text = text.trim_end_matches('0').trim_end_matches('.');
            assert_eq!(write_decimal(number, places), text);
            let text: String = text.trim_start_matches('-').chars().take(15).collect();
            assert_eq!(read_decimal(&text), text.parse().ok());
        }
    }

    #[test]
    fn odd_numbers_are_read_and_written() {
        for text in ["", ".", "1.2.3", "1.", ".5", "0.0", "x", "1.0.0"] {
            assert_eq!(read_decimal(text), text.parse().ok(), "{text}");
        }
        let written = [-0.0001, 0.9999, -100.0, f64::NEG_INFINITY].map(|it| write_decimal(it, 3));
        assert_eq!(written, ["0", "1", "-100", "-inf"]);
        assert_eq!(write_decimal(1.5e300, 3).len(), 301);
    }
}
